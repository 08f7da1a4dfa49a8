import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { tally } from "../../sdk/js/test/tally.js";
import { adminUrl, secretOf } from "../process/support/admin.js";
import { advance, finish, startLockstep } from "../process/support/lockstep.js";
import { serve } from "../process/support/parlor.js";
import { scratchFolder } from "../process/support/scratch.js";
import { Tab, withBrowser } from "./support/browser.js";
import { REPOSITORY } from "./support/process.js";
import { until } from "./support/until.js";

const run = promisify(execFile);
const pictureOf = (tab: Tab) => tab.page.locator("canvas").evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

test("two players and a watcher see the same match of the paint example, through a reload and a rematch", async (t) => {
  const server = await serve(t);
  const [example, web] = [join(REPOSITORY, "examples/paint-web"), scratchFolder(t)];
  for (const file of readdirSync(example).filter((name) => /\.(ts|html)$/.test(name))) {
    writeFileSync(join(web, file), readFileSync(join(example, file), "utf8").replace("7420", String(server.port)));
  }
  symlinkSync(join(REPOSITORY, "node_modules"), join(web, "node_modules"));
  await run("npx", ["esbuild", "main.ts", "--bundle", "--outfile=main.js"], { cwd: web });

  await withBrowser({ viewport: { width: 640, height: 540 } }, async (browser) => {
    // A page on plain HTTP has none.
    await browser.addInitScript("delete Crypto.prototype.subtle");
    const address = pathToFileURL(join(web, "index.html")).href;
    const red = await Tab.open(browser, address);
    await red.sees("Waiting for a second player");
    const blue = await Tab.open(browser, address);
    await blue.sees("You are Blue. Red 1, Blue 1.");
    await blue.page.keyboard.press("ArrowLeft");
    await red.page.keyboard.press("ArrowRight");
    await red.sees("Red 24, Blue 24.");

    const watcher = await Tab.open(browser, address + (await red.page.getByRole("link").getAttribute("href")));
    await watcher.sees("You are watching. Red 24, Blue 24.");
    await blue.page.reload();
    await blue.sees("You are Blue. Red 24, Blue 24.");
    await red.page.keyboard.press("ArrowDown");
    await red.sees("Blue 23.");
    await red.page.keyboard.press("ArrowLeft");
    for (const tab of [red, blue, watcher]) await tab.sees("Red won.");
    await until(async () => new Set(await Promise.all([red, blue, watcher].map(pictureOf))).size === 1);

    for (const tab of [red, blue]) await tab.press("Play again");
    for (const tab of [red, blue, watcher]) await tab.sees("Red 1, Blue 1. The first to 50 wins.");
  });
});

test("the web client offers no seat in a frame-sync game, but shows its room and its match, as does the console", async (t) => {
  const server = await serve(t);
  const advice = "This page cannot play a frame-sync game";
  const { room, players } = await startLockstep(t, server, [tally, tally]);
  await advance(players, 5);

  await withBrowser({}, async (browser) => {
    const operator = await Tab.open(browser, adminUrl(server));
    await operator.fill("Secret", secretOf(server));
    await operator.press("Sign in");
    await operator.follow(room);
    await operator.sees("checksum_interval");

    const tab = await Tab.open(browser, server);
    await tab.press("Watch");
    await tab.sees(advice);
    await finish(players, [1]);
    await tab.sees("Won by Player 1");
    const replay = await Tab.open(browser, server, `?match=${players[0].client.room?.match_id}`);
    await replay.sees("Player 1");

    await players[1].client.call("room.leave", {});
    const lobby = await Tab.open(browser, server);
    await lobby.page.locator(".room-list").getByRole("button", { name: "Join" }).click();
    await lobby.sees(advice);
    assert.equal(await lobby.region("lockstep").count(), 0);
    assert.equal(players[0].client.room?.seats[1], null);
    await (await Tab.open(browser, server, "?playground=lockstep")).sees(advice);
  });
});
