import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { Client } from "@parlor/client";
import type { BrowserContext } from "playwright-core";
import type { DouDizhuView } from "../../web/src/doudizhu/view.js";
import { PHONE, Tab, withBrowser } from "./support/browser.js";
import { addBot, CardTable } from "./support/card-table.js";
import { signIn } from "./support/clients.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

const QUICK_BOTS = { "room.bot_delay_ms": 20, "queue.bots_after_ms": 200 };

function viewOf(client: Client): DouDizhuView {
  assert.ok(client.room);
  return client.room.view as DouDizhuView;
}

/** Ada, in a browser, opens the bidding against two clients that do only what the test tells them. */
async function dealToAda(t: TestContext, browser: BrowserContext, ...choices: string[]) {
  const server = await startServer(t, QUICK_BOTS);
  const tab = await Tab.open(browser, server);
  const room = await tab.createRoom("Ada", { game: "Dou Dizhu", choices: ["No limit", ...choices] });
  const [lin, kai] = await Promise.all([signIn(t, server, "Lin"), signIn(t, server, "Kai")]);
  for (const client of [lin, kai]) {
    await client.call("room.join", { room });
    await client.call("room.ready", {});
  }
  await tab.press("Ready");
  const table = new CardTable(tab);
  await table.turn.waitFor();
  return { server, tab, table, lin, kai };
}

test("Play seats a visitor with two bots for a whole game, whose replay shows every hand", (t) =>
  withBrowser({}, async (browser) => {
    const tab = await Tab.open(browser, await startServer(t, QUICK_BOTS));
    const table = new CardTable(tab);
    await tab.joinQueue("Ada", "Dou Dizhu");
    await table.turn.getByRole("timer").waitFor();
    assert.equal(await table.hand.count(), 17);
    await table.playToTheEnd();

    const [totals, round] = await table.scores();
    assert.deepEqual(totals, round);
    const [own = 0] = round ?? [];
    assert.deepEqual(round, [own, -own / 2, -own / 2], "Ada bid 3, and is the landlord");
    assert.equal(await table.result.innerText(), own > 0 ? "You win" : "You lose");

    await tab.follow("Replay");
    await tab.sees("Ada (guest) to move");
    const dealt = await tab.page.locator("[role=img][aria-label*=',']").evaluateAll((hands) => {
      return hands.flatMap((hand) => hand.getAttribute("aria-label")?.split(", "));
    });
    assert.deepEqual([dealt.length, new Set(dealt).size], [51, 51]);
    await tab.press("To the end");
    await tab.sees(own > 0 ? "The landlord wins" : "The peasants win");

    await tab.follow("Parlor");
    await tab.press("New match");
    await table.turn.waitFor();
    assert.deepEqual(await table.scores(), [[0, 0, 0]]);
  }));

test("cards are chosen by dragging, clicking and the keyboard, and a refusal says why", (t) =>
  withBrowser({}, async (browser) => {
    const { tab, table, lin } = await dealToAda(t, browser);
    const { mouse, keyboard } = tab.page;
    await tab.press("Bid 3");
    await table.hand.nth(19).waitFor();
    assert.equal(await tab.button("Pass").count(), 0, "the leader cannot pass");

    const click = async (index: number) => {
      const { x, y } = await table.cornerOf(index);
      await mouse.click(x, y);
    };
    await click(0);
    await click(19);
    await tab.press("Play");
    await tab.sees("Those cards are not a combination.");

    const [from, to] = [await table.cornerOf(18), await table.cornerOf(15)];
    await mouse.move(from.x, from.y);
    await mouse.down();
    await mouse.move(to.x, to.y, { steps: 4 });
    await mouse.up();
    assert.equal(await table.selected.count(), 6);

    for (const index of [0, 15, 16, 17, 18]) await table.hand.nth(index).press("Space");
    const lowest = await table.selected.getAttribute("aria-label");
    await tab.button("Play").focus();
    await keyboard.press("Enter");
    await tab
      .region("Ada (guest)")
      .getByRole("img", { name: lowest ?? "", exact: true })
      .waitFor();
    await until(() => viewOf(lin).cards_left[0] === 19);
  }));

test("calling and robbing doubles the stake, and a watcher sees no hand", (t) =>
  withBrowser({}, async (browser) => {
    const { tab, table, lin, kai } = await dealToAda(t, browser, "Call and rob");
    const watcher = await Tab.open(browser, await tab.invitationLink());
    await watcher.press("Watch");
    await watcher.region("Lin (guest)").getByRole("img", { name: "17 cards left" }).waitFor();
    assert.equal(await watcher.page.locator(".playing-card:not(.back)").count(), 0);

    await tab.press("Call");
    await until(() => viewOf(lin).turn === 1);
    await lin.act({ do: "call" });
    await kai.act({ do: "pass" });
    await tab.region("Kai (guest)").getByText("Don’t rob").waitFor();
    await tab.press("Rob");
    await watcher.sees("Stake 4");
    await watcher.region("Ada (guest)").getByText("Landlord").waitFor();
    await table.hand.nth(19).waitFor();
    assert.equal(await watcher.page.locator(".playing-card:not(.back)").count(), 3, "only the extra cards");
  }));

test("a bot takes over from a player whose clock runs out, and gives the seat back", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, { "room.bot_delay_ms": 60_000 });
    const [lin, kai] = await Promise.all([signIn(t, server, "Lin"), signIn(t, server, "Kai")]);
    const { room } = await lin.call("room.create", { game: "doudizhu", turn_ms: 2000 });
    await kai.call("room.join", { room });
    for (const client of [lin, kai]) await client.call("room.ready", {});
    const tab = await Tab.open(browser, server);
    await tab.joinByCode("Ada", room);
    await tab.press("Ready");

    await tab.sees("A bot is playing for you.");
    await tab.region("Lin (guest)").getByText("Autoplay").waitFor();
    const covered: unknown[] = [];
    lin.on("room", (seen) => covered.push(seen?.seats[2]?.autoplay));
    await tab.press("Take over");
    await until(() => covered.includes(false));
  }));

test("Autoplay finishes a hand, and a rematch adds to the score sheet", (t) =>
  withBrowser({}, async (browser) => {
    const tab = await Tab.open(browser, await startServer(t, { "room.bot_delay_ms": 0 }));
    const table = new CardTable(tab);
    await tab.createRoom("Ada", { game: "Dou Dizhu" });
    await addBot(tab, "Easy");
    await addBot(tab, "Easy");
    for (const start of ["Ready", "Rematch"]) {
      await tab.press(start);
      await tab.press("Autoplay");
      await table.result.waitFor();
    }
    const [totals, second = [], first = []] = await table.scores();
    assert.deepEqual(
      totals,
      first.map((score, seat) => score + (second[seat] ?? Number.NaN)),
    );
    await tab.sees("Round 2");
  }));

test("on a phone the hand and its buttons fit, and a finger can drag over cards", (t) =>
  withBrowser(PHONE, async (browser) => {
    const { tab, table } = await dealToAda(t, browser);
    await tab.button("Bid 3").tap();
    await table.hand.nth(19).waitFor();
    const first = await table.cornerOf(10);
    const { width = 0, height = 0 } = PHONE.viewport ?? {};
    assert.equal(await tab.page.evaluate(() => document.documentElement.scrollWidth), width);
    for (const part of [...(await table.hand.all()), table.turn]) {
      const box = await part.boundingBox();
      assert.ok(box && box.x >= 0 && box.x + box.width <= width && box.y + box.height <= height);
    }

    // Playwright itself can only tap.
    const devTools = await browser.newCDPSession(tab.page);
    const last = await table.cornerOf(12);
    await devTools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [first] });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [last] });
    await devTools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    await until(async () => (await table.selected.count()) === 3);
    const top = await table.cornerOf(0);
    await tab.page.touchscreen.tap(top.x, top.y);
    await tab.page.waitForFunction(() => document.getAnimations().length === 0);
    assert.equal(await table.selected.count(), 4);
  }));
