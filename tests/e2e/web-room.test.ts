import assert from "node:assert/strict";
import { test } from "node:test";
import { openMatch, Tab, withBrowser } from "./support/browser.js";
import { addBot } from "./support/card-table.js";
import { signIn } from "./support/clients.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

async function say(tab: Tab, line: string): Promise<void> {
  await tab.fill("Say something", line);
  await tab.press("Send");
  await tab.page.getByRole("log").getByText(line).waitFor();
}

test("chat stays text, and a muted player is not heard, even after a reload", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server);
    const lin = await signIn(t, server, "<i>Lin</i>");
    await lin.call("room.join", { room: await tab.createRoom("Ada", { game: "Dou Dizhu" }) });
    const heard = () => tab.page.getByRole("log").locator("bdi:last-child").allInnerTexts();
    await lin.call("room.chat", { text: "<img src=x> 你好" });
    await say(tab, "<script>alert(1)</script>");
    assert.deepEqual(await heard(), ["<img src=x> 你好", "<script>alert(1)</script>"]);
    assert.equal(await tab.page.locator("main :is(script, img, i)").count(), 0);

    await tab.press("Mute <i>Lin</i> (guest)");
    await tab.button("Unmute <i>Lin</i> (guest)").waitFor();
    assert.deepEqual(await heard(), ["<script>alert(1)</script>"]);
    await tab.page.reload();
    await tab.button("Unmute <i>Lin</i> (guest)").waitFor();
    await lin.call("room.chat", { text: "unheard" });
    await tab.press("Unmute <i>Lin</i> (guest)");
    await say(tab, "Go on");
    await lin.call("room.chat", { text: "heard" });
    await until(async () => (await heard()).length === 2);
    assert.deepEqual(await heard(), ["Go on", "heard"]);
  }));

test("a line that the server refuses stays in its field", (t) =>
  withBrowser({}, async (browser) => {
    const [ada, lin] = await openMatch(browser, await startServer(t));
    await ada.fill("Say something", "bell\u0007");
    await ada.press("Send");
    await ada.sees("A message has 1 to 200 ordinary characters.");
    assert.equal(await ada.page.getByLabel("Say something").inputValue(), "bell\u0007");
    await say(ada, "Good luck");
    await lin.sees("Ada Guest Good luck");
    await until(async () => (await ada.page.getByLabel("Say something").inputValue()) === "");
  }));

test("only the owner can kick, and whoever is kicked is told and kept out", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const [ada, lin] = [await Tab.open(browser, server), await Tab.open(browser, server)];
    const room = await ada.createRoom("Ada", { game: "Dou Dizhu" });
    await lin.joinByCode("Lin", room);
    await ada.button("Kick").waitFor();
    await addBot(ada, "Hard");
    await lin.sees("Hard");
    assert.equal(await lin.page.getByRole("button", { name: /Kick|Remove|Add a bot/ }).count(), 0);

    await ada.press("Remove");
    await lin.sees("Empty seat");
    await ada.confirm("Kick");
    await lin.sees("The owner has sent you out of this room.");
    await lin.press("Back to the lobby");
    await lin.joinByCode("Lin", room);
    await lin.sees("The owner has sent you out of that room.");
  }));

test("a room gets the options that were chosen, and a private one is not listed", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server);
    const room = await tab.createRoom("Ada", { game: "Dou Dizhu", choices: ["Call and rob", "15 s", "Private"] });
    await tab.sees("15 s a turn · Private · Call and rob");
    const lin = await signIn(t, server, "Lin");
    assert.deepEqual((await lin.call("room.list", {})).rooms, []);
    await lin.call("room.join", { room });
    assert.deepEqual([lin.room?.options, lin.room?.turn_ms], [{ bidding: "rob" }, 15_000]);
  }));

test("Gomoku is lost when the clock runs out", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const lin = await signIn(t, server, "Lin");
    const { room } = await lin.call("room.create", { game: "gomoku", turn_ms: 200 });
    await lin.call("room.ready", {});
    const tab = await Tab.open(browser, server);
    await tab.joinByCode("Ada", room);
    await tab.press("Ready");
    await tab.sees("Black ran out of time.");
    await tab.sees("You win");
  }));
