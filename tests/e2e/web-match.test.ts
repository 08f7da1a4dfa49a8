import assert from "node:assert/strict";
import { test } from "node:test";
import { openMatch, PHONE, play, Tab, withBrowser } from "./support/browser.js";
import { movesSeenBy, signIn } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("two tabs play to a win while a third watches, then swap colours for a rematch", (t) =>
  withBrowser({}, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t));
    await play(ada, lin, "H8 H9");

    const watcher = await Tab.open(browser, await ada.invitationLink());
    await watcher.page.getByLabel("Your name").fill("Kai");
    await watcher.press("Join");
    await watcher.sees("The seats are taken, so you are watching.");
    await watcher.seesPoint("H9, White, last move");
    await ada.sees("Kai");

    await play(ada, lin, "I8 I9 J8 J9 K8 K9 L8");
    await ada.sees("You win");
    await lin.sees("You lose");
    await watcher.sees("Black wins");
    assert.equal(await watcher.page.getByRole("button", { name: "Black, winning line" }).count(), 4);
    await watcher.seesPoint("L8, Black, last move, winning line");

    await ada.press("Rematch");
    await lin.sees("Ada (guest) wants a rematch.");
    await lin.press("Rematch");
    await lin.place("H8");
    await watcher.seesPoint("H8, Black, last move");
  }));

test("a reloaded page returns to its match", (t) =>
  withBrowser({}, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t));
    await play(ada, lin, "H8 H9");
    await ada.page.reload();
    await ada.seesPoint("H9, White, last move");
    await ada.place("I8");
    await lin.seesPoint("I8, Black, last move");
  }));

test("a dropped link shows on both sides, and mends by itself", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const network = await FaultyNetwork.to(t, server);
    const ada = await Tab.open(browser, network);
    const lin = await Tab.open(browser, server);
    await lin.joinByCode("Lin", await ada.createRoom("Ada"));
    await lin.press("Ready");
    await ada.press("Ready");
    await ada.place("H8");

    network.cut();
    await ada.sees("Reconnecting…");
    await lin.sees("Ada (guest) lost the connection.");
    await lin.place("H9");
    network.restore();
    await ada.seesPoint("H9, White, last move");
    await ada.place("I8");
  }));

test("Renju marks a forbidden point and refuses a stone there", (t) =>
  withBrowser({}, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t), "Renju");
    await play(ada, lin, "F8 A1 G8 C1 H9 E1 H10 G1");
    await ada.press("H8, forbidden");
    await ada.sees("Renju forbids Black to play there.");
    await ada.place("A15");
    await lin.place("H8");
  }));

test("resigning and leaving each ask first, and lose the match", (t) =>
  withBrowser({}, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t));
    await ada.press("Resign");
    await ada.press("Cancel");
    await ada.place("H8");
    await ada.confirm("Resign");
    await lin.sees("You win");
    await lin.sees("Black resigned.");

    await ada.press("Rematch");
    await lin.press("Rematch");
    await ada.sees("Black to move");
    await ada.confirm("Leave");
    await ada.sees("Create a room");
    await lin.sees("White left the match.");
  }));

test("the keyboard alone can place a stone, and (0, 0) is at the bottom left", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const ada = await Tab.open(browser, server);
    const lin = await signIn(t, server, "Lin");
    await lin.call("room.join", { room: await ada.createRoom("Ada") });
    await lin.call("room.ready", {});
    await ada.press("Ready");
    await ada.sees("Your turn");

    await ada.button("中文").focus();
    const toTheCorner = Array.from({ length: 8 }, () => ["ArrowLeft", "ArrowDown"]).flat();
    for (const key of ["Tab", ...toTheCorner, "ArrowRight", "Enter"]) await ada.page.keyboard.press(key);
    await until(() => movesSeenBy(lin).length > 0);
    assert.deepEqual(movesSeenBy(lin), [[1, 0]]);
  }));

test("on a phone the board fits, and a first tap only aims", (t) =>
  withBrowser(PHONE, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t));
    assert.equal(await ada.page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport?.width);
    const confirmation = await ada.button("Tap a point").boundingBox();
    assert.ok(confirmation && confirmation.y + confirmation.height <= (PHONE.viewport?.height ?? 0));

    await ada.button("G7").tap();
    await ada.sees("Place at G7");
    await ada.button("H8").tap();
    await ada.button("Place at H8").tap();
    await lin.seesPoint("H8, Black, last move");

    await lin.button("G7").tap();
    await lin.button("G7").tap();
    await ada.seesPoint("G7, White, last move");
  }));
