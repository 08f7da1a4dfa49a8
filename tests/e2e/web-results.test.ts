import assert from "node:assert/strict";
import { test } from "node:test";
import { openMatch, play, Tab, withBrowser } from "./support/browser.js";
import { signIn } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("a player who missed the end of a match is told how it ended, once", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const network = await FaultyNetwork.to(t, server);
    const [tab, lin] = [await Tab.open(browser, network), await signIn(t, server, "Lin")];
    const room = await tab.createRoom("Ada");
    await lin.call("room.join", { room });
    await lin.call("room.ready", {});
    await tab.press("Ready");
    await tab.place("H8");

    network.cut();
    await lin.act({ do: "resign" });
    await lin.call("room.leave", {});
    await (await signIn(t, server, "Kai")).call("room.join", { room });
    network.restore();
    await tab.sees("Your match of Gomoku has ended. You won.");
    const [banner, main] = [
      await tab.page.locator(".missed-result").boundingBox(),
      await tab.page.getByRole("main").boundingBox(),
    ];
    assert.ok(banner && main && banner.y + banner.height <= main.y, "the banner covers nothing");
    await tab.press("Dismiss");
    await tab.page.reload();
    await tab.sees("Ready when you are");
    assert.equal(await tab.page.getByText("has ended").count(), 0);
  }));

test("a match in which nobody moved is void and unrated, in the room and the replay", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const [tab, lin] = [await Tab.open(browser, server), await signIn(t, server, "Lin")];
    await lin.call("queue.join", { game: "gomoku" });
    await tab.joinQueue("Ada", "Gomoku");
    await tab.sees("Rated");
    await until(() => lin.room);
    await lin.call("room.leave", {});

    await tab.sees("Void match");
    assert.equal(await tab.page.getByText(/Rated|Draw/).count(), 0);
    await tab.follow("Replay");
    await tab.press("To the end");
    await tab.sees("Nobody moved");
  }));

test("no clock is shown for a turn that its player cannot know of, and it starts when the player is back", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const network = await FaultyNetwork.to(t, server);
    const [tab, lin] = [await Tab.open(browser, server), await signIn(t, network, "Lin")];
    await lin.call("room.join", { room: await tab.createRoom("Ada", { choices: ["60 s"] }) });
    await lin.call("room.ready", {});
    await tab.press("Ready");
    const clock = tab.page.getByRole("timer", { name: "Time left" });
    await clock.waitFor();

    network.cut();
    await tab.sees("Lin (guest) lost the connection");
    await tab.place("H8");
    assert.equal(await clock.count(), 0);
    network.restore();
    assert.ok(Number(await clock.innerText()) > 50);
  }));

test("a player who leaves a running match is told its result in passing", (t) =>
  withBrowser({}, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t));
    await play(ada, lin, "H8 H9");
    await ada.confirm("Leave");
    await ada.sees("Your match of Gomoku has ended. You lost.");
    assert.equal(await ada.button("Dismiss").count(), 0);
  }));
