import assert from "node:assert/strict";
import { test } from "node:test";
import { play, Tab, withBrowser } from "./support/browser.js";
import { finishRatedMatch, signIn } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

async function waitForPeople(tab: Tab, name: string): Promise<void> {
  await tab.page.getByLabel("Let bots fill the table").uncheck();
  await tab.joinQueue(name, "Gomoku");
  await tab.sees("Waiting for people only.");
}

function ranksIn({ page }: Tab): Promise<string[]> {
  return page.locator("tbody").getByRole("link").allInnerTexts();
}

test("Play matches two people, shows their clocks, and rates the match", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, { "queue.bots_after_ms": 1 });
    const [ada, lin] = [await Tab.open(browser, server), await Tab.open(browser, server)];
    await waitForPeople(ada, "Ada");
    await lin.page.getByLabel("Let bots fill the table").uncheck();
    await lin.joinQueue("Lin", "Gomoku");
    await ada.sees("60 s a turn · Rated");
    const clock = ada.page.getByRole("timer", { name: "Time left" });
    const seconds = Number(await clock.innerText());
    assert.ok(seconds > 30 && seconds <= 60, `${seconds} s left`);
    await until(async () => Number(await clock.innerText()) < seconds);

    const adaIsBlack = await ada.page.getByText("Your turn").isVisible();
    await (adaIsBlack ? play(ada, lin, "H8 H9") : play(lin, ada, "H8 H9"));
    await lin.confirm("Resign");
    await lin.page.getByRole("link", { name: /^Rating 1[34]\d\d −\d+$/ }).waitFor();
    await ada.page.getByRole("link", { name: /^Rating 1[56]\d\d \+\d+$/ }).click();
    await ada.sees("Rank");
    assert.deepEqual(await ranksIn(ada), ["Ada", "Lin"]);
  }));

test("a player who cancels is not matched", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server);
    await waitForPeople(tab, "Ada");
    await tab.press("Cancel");
    await waitForPeople(tab, "Ada");
    await tab.page.keyboard.press("Escape");
    // The server refuses a room to whoever is still in the queue.
    await tab.createRoom("Ada");
    await tab.sees("Waiting for an opponent");
  }));

test("the search carries on after a dropped link and after a crash", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const network = await FaultyNetwork.to(t, server);
    const tab = await Tab.open(browser, network);
    await waitForPeople(tab, "Ada");

    network.cut();
    await tab.sees("Reconnecting…");
    network.restore();
    await tab.sees("Looking for players…");
    await server.crash();
    await tab.sees("Reconnecting…");
    await server.restart();

    const lin = await signIn(t, server, "Lin");
    await lin.call("queue.join", { game: "gomoku" });
    await tab.button("Resign").waitFor();
  }));

test("the leaderboard shows the top, and the ranks around a player who is not in it", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server);
    await tab.region("Gomoku").getByRole("link", { name: "Leaderboard" }).click();
    await tab.sees("Nobody has a rating yet.");
    await tab.page.getByLabel("Around me").check();
    await tab.sees("Press Play and finish a match against people to get your rank.");

    const champion = await signIn(t, server, "<b>Champion</b>");
    await tab.follow("Parlor");
    await waitForPeople(tab, "Ada");
    await champion.call("queue.join", { game: "gomoku" });
    const championIsBlack = (await until(() => champion.room)).seat === 0;
    if (!championIsBlack) await tab.place("H8");
    await champion.act({ do: "place", x: 0, y: 0 });
    if (championIsBlack) await tab.place("H8");
    await tab.confirm("Resign");
    await until(() => champion.room?.phase === "over");
    await champion.call("room.leave", {});
    // Each loses less than the one before, because the champion's rating rises.
    for (let rival = 1; rival <= 2; rival++) {
      const loser = await signIn(t, server, `Rival ${rival}`);
      await finishRatedMatch(champion, loser, loser);
      loser.close();
    }
    // The others win one match and lose one. Against the champion, each would wait longer in the queue than the last.
    for (let rival = 3; rival <= 20; rival += 2) {
      const one = await signIn(t, server, `Rival ${rival}`);
      const other = await signIn(t, server, `Rival ${rival + 1}`);
      for (const loser of [one, other]) await finishRatedMatch(one, other, loser);
    }

    await tab.page.getByRole("link", { name: /^Rating/ }).click();
    await tab.sees("Rank");
    const top = await ranksIn(tab);
    assert.deepEqual([top.length, top[0], top.includes("Ada")], [20, "<b>Champion</b>", false]);
    await tab.page.getByLabel("Around me").check();
    assert.match(await tab.page.locator("tr[aria-current=true]").innerText(), /^22\s+Ada\s/);
    assert.deepEqual((await ranksIn(tab)).slice(-2), ["Rival 1", "Ada"]);
  }));
