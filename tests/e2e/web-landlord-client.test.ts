import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import type { BrowserContext } from "playwright-core";
import { Tab, withBrowser } from "./support/browser.js";
import { addBot, CardTable } from "./support/card-table.js";
import { startLandlordClient } from "./support/landlord-client.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

/** Seats Ada in a browser, 小林 on the tutorial's protocol and a bot, in that order, and deals. */
async function dealToMixedTable(t: TestContext, browser: BrowserContext) {
  const server = await startServer(t, { "room.bot_delay_ms": 20 });
  const tab = await Tab.open(browser, server);
  await tab.createRoom("Ada", { game: "Dou Dizhu", choices: ["No bidding"] });
  const unity = await startLandlordClient(t, server, "小林");
  await tab.region("小林 (guest)").getByText("Ready").waitFor();
  await addBot(tab);
  await tab.press("Ready");
  return { server, tab, table: new CardTable(tab), unity };
}

test("a browser, a landlord client and a bot play a whole game", (t) =>
  withBrowser({}, async (browser) => {
    const { tab, table, unity } = await dealToMixedTable(t, browser);
    await table.playToTheEnd();

    const wentOut = (await until(() => unity.winner)) - 1;
    const [totals = []] = await table.scores();
    assert.ok((totals[wentOut] ?? 0) > 0, `seat ${wentOut} went out, and the scores are ${totals}`);
    assert.equal(
      totals.reduce((sum, score) => sum + score),
      0,
    );
    await tab
      .region("小林 (guest)")
      .getByText(/Landlord|Peasant/)
      .waitFor();
  }));

test("after kill -9 the browser plays on, and a bot holds the seat of the landlord client", (t) =>
  withBrowser({}, async (browser) => {
    const { server, tab, table } = await dealToMixedTable(t, browser);
    const cardsInHand = () => table.hand.evaluateAll((cards) => cards.map((card) => card.getAttribute("aria-label")));
    assert.ok(await table.takeTurn());
    await table.turn.waitFor();
    const before = await cardsInHand();

    await server.crash();
    await tab.sees("Reconnecting…");
    await server.restart();
    await tab.region("Bot 2").getByText("Hard").waitFor();
    await table.turn.getByRole("timer").waitFor();
    assert.deepEqual(await cardsInHand(), before);

    await table.playToTheEnd();
    await tab.follow("Replay");
    await tab.region("小林 (guest)").waitFor();
    await tab.press("To the end");
    await tab.page.getByRole("heading", { name: /landlord wins|peasants win/ }).waitFor();
    assert.equal(await tab.page.getByText("A player left").count(), 0, "the hand was played out");
  }));
