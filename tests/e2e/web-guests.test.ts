import assert from "node:assert/strict";
import { test } from "node:test";
import type { BrowserContext, Locator } from "playwright-core";
import { SHORT_HOLD } from "./support/absence.js";
import { openMatch, PHONE, play, Tab, withBrowser } from "./support/browser.js";
import { finishRatedMatch, register, signIn, startMatch } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";
import { Adventurer } from "./support/world.js";

const ORIGINS: Record<string, (browser: BrowserContext) => Promise<unknown>> = {
  "with Web Locks": async () => {},
  "without Web Locks, as over HTTP on a LAN": (browser) => browser.addInitScript("delete Navigator.prototype.locks"),
};

/** The address of the profile of whoever the tab is signed in as. */
function playerIn({ page }: Tab): Promise<string | null> {
  return page.locator(".own-profile").getAttribute("href");
}

/** The names that carry the guest's mark. */
function marked(within: Locator): Promise<string[]> {
  return within.locator(".name:has(.guest-mark:visible) bdi").allInnerTexts();
}

for (const [origin, prepare] of Object.entries(ORIGINS)) {
  test(`a guest who closes the tab in mid-match opens the link again and gets the seat, ${origin}`, (t) =>
    withBrowser({}, async (browser) => {
      await prepare(browser);
      const [ada, lin] = await openMatch(browser, await startServer(t));
      await play(ada, lin, "H8 H9");
      const link = await ada.invitationLink();
      await ada.page.close();
      await lin.sees("Ada (guest) lost the connection");

      const again = await Tab.open(browser, link);
      await again.press("Continue as Ada (guest)");
      await play(again, lin, "I8 I9");
    }));

  test(`a later visit is the same guest, and a second tab is another, ${origin}`, (t) =>
    withBrowser({}, async (browser) => {
      await prepare(browser);
      const server = await startServer(t);
      const [ada, lin] = await openMatch(browser, server);
      const players = [await playerIn(ada), await playerIn(lin)];
      await ada.page.close();
      await lin.sees("Ada (guest) lost the connection");
      await lin.page.close();
      await server.crash();
      await server.restart();

      const tabs = await Promise.all([Tab.open(browser, server), Tab.open(browser, server)]);
      assert.deepEqual(new Set(await Promise.all(tabs.map(playerIn))), new Set(players));
      const third = await Tab.open(browser, server);
      await third.createRoom("Kai");
      assert.ok(!players.includes(await playerIn(third)));
      for (const tab of tabs) await tab.button("Resign").waitFor();
      for (const tab of tabs) await tab.sees("Online");
    }));

  test(`a tab whose session ran out while it was offline is the same guest, and has its hero, ${origin}`, (t) =>
    withBrowser({}, async (browser) => {
      await prepare(browser);
      const server = await startServer(t, SHORT_HOLD);
      const network = await FaultyNetwork.to(t, server);
      const tab = await Tab.open(browser, network, "?page=heroes");
      await new Adventurer(tab, "Aldith").create();
      await tab.button("Enter as Aldith").waitFor();
      const lin = await signIn(t, server, "Lin");
      await tab.follow("Parlor");
      await tab.joinByCode("Ada", (await lin.call("room.create", { game: "gomoku" })).room);
      await tab.sees("Ready when you are");

      network.cut();
      await until(() => lin.room?.seats[1] === null);
      network.restore();
      await tab.press("Back to the lobby");
      await tab.follow("Explore");
      await tab.button("Enter as Aldith").waitFor();
    }));
}

test("Continue as moves a guest to a second tab, and the first can take it back", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const first = await Tab.open(browser, server);
    const room = await first.createRoom("Ada");
    const second = await Tab.open(browser, server);
    await second.press("Continue as Ada (guest)");
    await second.sees(`Room ${room}`);
    await first.press("Play here");
    await first.sees(`Room ${room}`);
    await second.sees("You are now playing in another tab.");
  }));

test("a guest outlasts a visit to an account, and is forgotten only after a warning", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    await register(t, server, "Lin");
    const tab = await Tab.open(browser, server);
    await tab.createRoom("Ada");
    await tab.press("Leave");
    const guest = await playerIn(tab);
    await tab.follow("Ada (guest)");
    await tab.signIn("Lin");
    await tab.follow("Lin");
    await tab.press("Sign out");
    await tab.press("Continue as Ada (guest)");
    await tab.follow("Ada (guest)");
    assert.equal(await playerIn(tab), guest);

    await tab.press("Forget this guest");
    await tab.sees("cannot be reached again");
    await tab.page.getByRole("dialog").getByRole("button", { name: "Forget this guest" }).click();
    await tab.createRoom("Ada");
    assert.notEqual(await playerIn(tab), guest);
  }));

test("a guest with an account's name is marked wherever it is shown, and a name cannot imitate the mark", (t) =>
  withBrowser(PHONE, async (browser) => {
    const server = await startServer(t);
    const [account, guest] = [await register(t, server, "Ada Guest"), await signIn(t, server, "Ada Guest")];
    const match = await finishRatedMatch(account, guest, guest);
    await startMatch(account, guest);
    const tab = await Tab.open(browser, server);
    const main = tab.page.getByRole("main");

    await tab.sees("vs Ada Guest");
    assert.deepEqual(await marked(main), ["Ada Guest"]);
    const watcher = "W".repeat(32);
    await tab.fill("Your name", watcher);
    await tab.press("Watch");
    await tab.sees("Watching (1)");
    for (const speaker of [account, guest])
      await speaker.call("room.chat", { text: speaker === guest ? "two" : "one" });
    await tab.sees("two");
    const seats = await tab.page.locator(".seat").all();
    assert.deepEqual(await Promise.all(seats.map((seat) => seat.locator(".guest-mark:visible").count())), [0, 1]);
    assert.deepEqual(await marked(tab.region("Chat")), ["Ada Guest"]);
    assert.deepEqual(await marked(tab.page.locator(".room-details")), [watcher]);
    for (const mark of await tab.page.locator(".guest-mark").all()) {
      const box = await mark.boundingBox();
      assert.ok(box && box.x + box.width <= (PHONE.viewport?.width ?? 0), "a long name leaves its mark in sight");
    }

    for (const [query, shown] of [
      [`?player=${account.identity?.player}`, "vs Ada Guest"],
      [`?player=${guest.identity?.player}`, "vs Ada Guest"],
      [`?match=${match}`, "Start of the match"],
      ["?leaderboard=gomoku", "Rank"],
    ] as const) {
      await tab.page.goto(`http://127.0.0.1:${server.port}/${query}`);
      await tab.sees(shown);
      assert.deepEqual(await marked(main), ["Ada Guest"], query);
    }
    await tab.press("中文");
    await main.getByText("游客", { exact: true }).waitFor();
  }));
