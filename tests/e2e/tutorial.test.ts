// Does what docs/tutorial-lua.md says, with the code that it shows.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { errorOf, outputOf, serve } from "../process/support/parlor.js";
import { scratchFolder } from "../process/support/scratch.js";
import { Tab, withBrowser } from "./support/browser.js";
import { blocksOf, read } from "./support/manual.js";
import { REPOSITORY } from "./support/process.js";

const run = promisify(execFile);

async function writeTricks(t: TestContext, change = (rules: string) => rules): Promise<string> {
  const folder = join(scratchFolder(t), "tricks");
  await outputOf(t, "new", folder, "--lang", "lua");
  writeFileSync(join(folder, "game.lua"), change(read("examples/tricks/game.lua")));
  writeFileSync(join(folder, "test.lua"), read("examples/tricks/test.lua"));
  return folder;
}

test("the manual's code is that of the examples", () => {
  const lua = blocksOf("docs/tutorial-lua.md", "lua");
  assert.equal(lua.pop(), read("examples/tricks/test.lua"));
  assert.equal(lua.join("\n"), read("examples/tricks/game.lua"));
  assert.deepEqual(blocksOf("docs/tutorial-lua.md", "csharp"), [read("examples/tricks-unity/TricksTable.cs")]);
  assert.deepEqual(blocksOf("docs/tutorial-lua.md", "ts"), [read("examples/tricks-web/main.ts")]);
  assert.deepEqual(blocksOf("docs/tutorial-lua.md", "html"), [read("examples/tricks-web/index.html")]);
  assert.deepEqual(
    blocksOf("docs/routes.md", "lua"),
    ["daily", "notes", "shout"].map((name) => read(`examples/${name}/routes.lua`)),
  );
  assert.ok(read("examples/daily/main.cpp").includes(blocksOf("docs/routes.md", "cpp").join()));
  assert.deepEqual(blocksOf("docs/cpp.md", "cpp"), [read("sdk/cpp/starter/main.cpp")]);
});

test("the card game passes its test, and fails it with the tutorial's leak", async (t) => {
  assert.match(await outputOf(t, "test", await writeTricks(t), "--playouts", "10"), /tricks passes: [1-9]/);
  const leaky = await writeTricks(t, (rules) => rules.replace("hand = state.hands[seat]", "hand = state.hands[1]"));
  assert.match(await errorOf(t, "test", leaky), /tricks fails: a view changed with what its viewer must not know/);
});

test("the browser client checks against the generated types, plays the bot, and survives a reload and a closed tab", async (t) => {
  const tricks = await writeTricks(t);
  const server = await serve(t, "--games", tricks, "--set", "queue.bots_after_ms=0", "--set", "room.bot_delay_ms=0");
  const web = scratchFolder(t);
  for (const file of readdirSync(join(REPOSITORY, "examples/tricks-web"))) {
    writeFileSync(join(web, file), read(`examples/tricks-web/${file}`).replace("7420", String(server.port)));
  }
  symlinkSync(join(REPOSITORY, "node_modules"), join(web, "node_modules"));
  await outputOf(t, "codegen", "--games", tricks, "--game", "tricks", "--lang", "typescript", "--out", web);
  await run("npx", ["tsc", "--noEmit", "--strict", "--skipLibCheck", "main.ts"], { cwd: web });
  await run("npx", ["esbuild", "main.ts", "--bundle", "--outfile=main.js"], { cwd: web });

  await withBrowser({}, async (browser) => {
    const address = pathToFileURL(join(web, "index.html")).href;
    let tab = await Tab.open(browser, address);
    for (let held = 5; held > 0; --held) {
      const cards = tab.page.getByRole("button");
      await cards.first().click();
      await cards.nth(held - 1).waitFor({ state: "detached" });
      if (held === 3) await tab.page.reload();
      if (held === 2) {
        await tab.page.close();
        tab = await Tab.open(browser, address);
      }
    }
    await tab.sees("Game over");
  });
});
