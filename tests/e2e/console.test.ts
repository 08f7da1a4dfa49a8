import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { test } from "node:test";
import type { BrowserContext, Locator } from "playwright-core";
import { admin, adminUrl, secretOf } from "../process/support/admin.js";
import { bank } from "../process/support/bank.js";
import { type Server, serve } from "../process/support/parlor.js";
import { PHONE, Tab, withBrowser } from "./support/browser.js";
import { connect, register, signIn } from "./support/clients.js";
import { until } from "./support/until.js";

const NAME = "<img src=x onerror=alert(1)>";
const ROOM = '<b id="x">&amp;#?</b>';
const WORDS = "</li><script>alert(2)</script>";

async function openConsole(browser: BrowserContext, server: Server, secret = secretOf(server)): Promise<Tab> {
  const tab = await Tab.open(browser, adminUrl(server));
  await tab.fill("Secret", secret);
  await tab.press("Sign in");
  return tab;
}

/** `row` is text in the row that has the button, where several have one. */
async function act(tab: Tab, name: string, typed: Record<string, string> = {}, row?: string): Promise<void> {
  const within = row ? tab.page.getByRole("row").filter({ hasText: row }) : tab.page;
  await within.getByRole("button", { name, exact: true }).click();
  for (const [label, value] of Object.entries(typed)) await tab.fill(label, value);
  await tab.page.getByRole("dialog").getByRole("button", { name }).click();
}

async function assertNoMarkup({ page }: Tab): Promise<void> {
  assert.equal(await page.locator("img[src=x], #x, body script").count(), 0);
}

test("an operator finds a room, watches it, bans, lifts and closes; what looks like HTML stays text", async (t) => {
  const server = await serve(t, "--threads", "2");
  const [troll, lin] = [await register(t, server, NAME), await signIn(t, server, "Lin")];
  await troll.call("room.create", { game: "gomoku", room: ROOM });
  await lin.call("room.join", { room: ROOM });
  for (const player of [troll, lin]) await player.call("room.ready", {});

  await withBrowser({}, async (browser) => {
    const tab = await openConsole(browser, server);
    await tab.region("Connections").getByText("2 WebSocket").waitFor();
    await (await signIn(t, server, "Kim")).call("room.create", { game: "relay", room: "other" });
    await tab.region("Connections").getByText("3 WebSocket").waitFor();
    await tab.region("Rooms").getByText("2 open").waitFor();
    for (const chart of ["Players", "Traffic"])
      await tab.region(chart).locator(".stroke").first().waitFor({ state: "attached" });

    await tab.sees("other");
    await tab.fill("Search", "ONERROR");
    await tab.page.getByText("other").waitFor({ state: "detached" });
    await tab.sees(`${NAME}, Lin`);
    await assertNoMarkup(tab);

    await tab.follow(ROOM);
    await troll.call("room.chat", { text: WORDS });
    await tab.region("Chat").getByText(`${NAME} ${WORDS}`).waitFor();
    await troll.act({ do: "place", x: 7, y: 7 });
    await tab.page.getByRole("status").getByText("H8").waitFor();
    await assertNoMarkup(tab);

    await tab.follow("Overview");
    await tab.page.getByRole("radio", { name: "Players" }).check();
    await act(tab, "Ban", { Reason: WORDS }, NAME);
    await until(() => troll.status.state === "closed");
    await tab.page.getByRole("radio", { name: "Bans" }).check();
    await tab.sees(WORDS);
    await assertNoMarkup(tab);
    const outcast = await Tab.open(browser, server);
    await outcast.follow("Sign in");
    await outcast.sendCredentials(NAME);
    await outcast.sees(`This player is banned. ${WORDS}`);
    await assertNoMarkup(outcast);
    await outcast.page.close();
    await act(tab, "Lift");
    await tab.sees("None.");

    await tab.page.getByRole("radio", { name: "Rooms" }).check();
    await tab.follow(ROOM);
    await tab.region("Members").waitFor();
    await act(tab, "Close");
    await tab.sees(`Room ${ROOM} has closed.`);
    await until(() => lin.room === null);
  });
});

test("a player's page shows an announcement and a kick; the light follows a drain and a crash", async (t) => {
  const server = await serve(t);
  await withBrowser({}, async (browser) => {
    const player = await Tab.open(browser, server);
    await player.createRoom("Ada");
    const tab = await openConsole(browser, server);
    await tab.sees("Healthy");
    await act(tab, "Announce", { Message: WORDS });
    await player.sees(WORDS);
    await assertNoMarkup(player);
    await player.press("Dismiss");

    await tab.page.getByRole("radio", { name: "Players" }).check();
    await act(tab, "Kick", { Reason: "spam" });
    await player.sees("has sent you out (kicked: spam)");

    await act(tab, "Reload scripts");
    await tab.sees("--games");
    await tab.press("Cancel");
    await act(tab, "Drain");
    await tab.sees("Not taking players");
    await server.end("SIGKILL");
    await tab.sees("Not answering");
  });
});

test("a guest is marked in every list, and after a ban does not come back as a new one", async (t) => {
  const server = await serve(t);
  await withBrowser({}, async (browser) => {
    const player = await Tab.open(browser, server);
    const room = await player.createRoom("Ada");
    await player.fill("Say something", "hello");
    await player.press("Send");
    const tab = await openConsole(browser, server);
    const seesMarked = (within: Locator) => within.getByText("Ada Guest").locator(".guest-mark").waitFor();
    await seesMarked(tab.region("Directory"));
    await tab.follow(room);
    for (const part of ["Members", "Chat"]) await seesMarked(tab.region(part));

    await tab.follow("Overview");
    await tab.page.getByRole("radio", { name: "Players" }).check();
    await seesMarked(tab.region("Directory"));
    await act(tab, "Ban", { Reason: "spam" });
    await tab.sees("Ada (guest) is banned.");
    await player.sees("is banned: spam");
    await tab.page.getByRole("radio", { name: "Bans" }).check();
    await tab.button("Lift").waitFor();
    await seesMarked(tab.region("Directory"));

    await player.press("Reload");
    await player.press("Join");
    await player.sees("has banned you. spam");
    await act(tab, "Lift");
    await tab.sees("None.");
    await player.press("Continue as Ada (guest)");
    await player.page.getByRole("link", { name: "Ada" }).waitFor();
  });
});

test("a wrong secret shows nothing, and another site's page can neither act nor frame the console", async (t) => {
  const server = await serve(t);
  const site = createServer((_, response) => response.setHeader("Content-Type", "text/html").end("<p>Elsewhere"));
  await once(site.listen(0, "127.0.0.1"), "listening");
  t.after(() => site.close());

  await withBrowser({}, async (browser) => {
    await (await openConsole(browser, server, "a-wrong-secret-of-some-length")).sees("not this server's secret");
    await (await openConsole(browser, server)).sees("Healthy");

    const { page } = await Tab.open(browser, `http://127.0.0.1:${(site.address() as AddressInfo).port}/`);
    const drain = adminUrl(server, "api/drain");
    await page.evaluate((url) => fetch(url, { method: "POST", mode: "no-cors", credentials: "include" }).then(), drain);
    const headers = { Authorization: `Bearer ${secretOf(server)}` };
    await assert.rejects(
      page.evaluate(({ url, ...rest }) => fetch(url, { method: "POST", ...rest }), { url: drain, headers }),
    );
    assert.equal((await fetch(adminUrl(server, "readyz"))).status, 200);

    await page.setContent(`<iframe src="${adminUrl(server)}"></iframe>`);
    assert.equal(page.frames()[1]?.url(), "chrome-error://chromewebdata/");
  });
});

test("support finds a player, mends a balance and a record, exports, and resets the password", async (t) => {
  const server = await serve(t);
  const client = await register(t, server, NAME);
  const player = client.identity?.player ?? "";
  await client.call("character.create", { game: "arpg", name: "Robin" });
  await withBrowser({}, async (browser) => {
    const tab = await openConsole(browser, server);
    await tab.follow("Support");
    await tab.fill("Name, id or character", "rob");
    await tab.press("Find");
    await tab.follow(NAME);

    await act(tab, "Adjust", { Currency: "coins", Amount: "-5", Reason: WORDS });
    await tab.sees("cannot go below zero");
    // The server takes the next try, but its answer is lost.
    await tab.page.route("**/api/adjust", (route) => route.fetch().then(() => route.abort()), { times: 1 });
    await tab.fill("Amount", "1500");
    const send = tab.page.getByRole("dialog").getByRole("button", { name: "Adjust" });
    await send.click();
    await tab.sees("the server is not answering");
    await send.click();
    await tab.region("Wallet").getByText("+1,500 coins").waitFor();
    assert.deepEqual((await admin(server, "wallet", { player })).balances, { coins: 1500 });

    await act(tab, "Add", { Name: ROOM, JSON: '{"steam": 76561197960287931, "level": 1}', Reason: "lost" });
    await tab.press("Edit");
    await tab.fill("JSON", (await tab.page.getByLabel("JSON").inputValue()).replace(": 1", ": 2"));
    await tab.fill("Reason", "too low");
    await tab.press("Save");
    await tab.region("Records").getByText('{"steam":76561197960287931,"level":2}').waitFor();
    await tab.region("Audit log").getByText("too low").waitFor();
    await assertNoMarkup(tab);

    const download = tab.page.waitForEvent("download");
    await act(tab, "Export");
    assert.match(readFileSync(await (await download).path(), "utf8"), /"steam": 76561197960287931/);

    await act(tab, "Reset password", { Reason: "forgotten" });
    const password = await tab.page.getByRole("textbox", { name: "New password" }).inputValue();
    assert.equal((await connect(t, server).call("auth.login", { name: NAME, password })).player, player);
  });
});

test("on a phone, an operator is told of a failing on_exit, retries it and discards it", async (t) => {
  const server = await serve(t, ...bank(t));
  const ada = await signIn(t, server, "Ada");
  const player = ada.identity?.player ?? "";
  await admin(server, "adjust", { player, currency: "coins", amount: 30, reason: "gift" });
  await admin(server, "set_record", { player: "everyone", name: "closed", data: true, reason: "holiday" });
  await ada.call("room.create", { game: "bank" });
  await ada.call("room.leave", {});
  await withBrowser(PHONE, async (browser) => {
    const tab = await openConsole(browser, server);
    await tab.sees("1 task and 1 job are failing.");
    await tab.sees("Tasks are failing");
    await tab.follow("See why");
    for (const part of ["Failing tasks", "Jobs"]) await tab.region(part).getByText("the bank is closed").waitFor();
    await act(tab, "Retry");
    await tab.sees("It is being tried again.");
    await act(tab, "Discard", { Reason: "paid by hand" });
    await tab.region("Failing tasks").getByText("None.").waitFor();

    await tab.follow("Support");
    await tab.follow("House wallet and shared records");
    await act(tab, "Delete", { Reason: "open again" });
    await tab.sees("Healthy");
    await tab.follow("Audit log");
    await tab.sees("paid by hand");
  });
});
