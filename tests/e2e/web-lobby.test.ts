import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, Tab, withBrowser } from "./support/browser.js";
import { signIn, startMatch } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("the room list follows the server, turns pages, and leads into a room", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server);
    await tab.sees("No rooms yet.");
    for (const room of "abcdefg") {
      const host = await signIn(t, server, `Host ${room}`);
      await host.call("room.create", { game: "gomoku", room });
    }

    await tab.press("Next");
    await tab.sees("Host g");
    assert.equal(await tab.page.getByRole("listitem").count(), 1);
    await tab.press("Previous");
    await tab.page.getByRole("listitem").filter({ hasText: "Host b" }).getByRole("button", { name: "Join" }).click();
    await tab.sees("Room b");
    await tab.sees("Ready when you are");
  }));

test("a running match can be watched from the list", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const ada = await signIn(t, server, "Ada");
    await startMatch(ada, await signIn(t, server, "Lin"));
    const tab = await Tab.open(browser, server);
    await tab.sees("Ada Guest vs Lin Guest");
    await tab.press("Watch");
    await ada.act({ do: "place", x: 0, y: 0 });
    await tab.seesPoint("A1, Black, last move");
    assert.equal(await tab.button("Resign").count(), 0);
  }));

test("names and room codes that look like markup show as text", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const host = await signIn(t, server, "<script>alert(1)</script>");
    await host.call("room.create", { game: "gomoku", room: "<i>&#?" });
    const tab = await Tab.open(browser, server);
    await tab.sees("<script>alert(1)</script>");
    await tab.page.getByLabel("Your name").fill("<img src=x>");
    await tab.press("Watch");
    await tab.sees("Room <i>&#?");
    await tab.sees("<script>alert(1)</script>");
    await tab.sees("<img src=x>");
    assert.equal(await tab.page.locator("main :is(script, img, i)").count(), 0);

    const invited = await Tab.open(browser, await tab.invitationLink());
    await invited.sees("You are invited to room <i>&#?");
  }));

test("a Chinese browser gets Chinese, refusals included, and a switch of language is kept", (t) =>
  withBrowser({ locale: "zh-CN" }, async (browser) => {
    const tab = await Tab.open(browser, await startServer(t));
    await tab.page.getByLabel("你的昵称").fill("小林");
    await tab.page.getByLabel("房间号").fill("404");
    await tab.press("加入");
    await tab.sees("房间不存在");
    await tab.region("五子棋").getByRole("button", { name: "创建房间" }).click();
    await tab.press("创建");
    await tab.sees("等待对手加入");
    assert.equal(await tab.page.locator("html").getAttribute("lang"), "zh-Hans");

    await tab.press("English");
    await tab.page.reload();
    await tab.sees("Waiting for an opponent");
    await tab.sees("小林");
  }));

test("Copy puts the invitation link on the clipboard", (t) =>
  withBrowser({ permissions: ["clipboard-read", "clipboard-write"] }, async (browser) => {
    const server = await startServer(t);
    const tab = await Tab.open(browser, server);
    const room = await tab.createRoom("Ada");
    await tab.press("Copy");
    await tab.sees("The link is copied.");
    const copied = await tab.page.evaluate(() => navigator.clipboard.readText());
    assert.equal(copied, `http://127.0.0.1:${server.port}/?room=${room}`);
  }));

test("a duplicated tab takes the seat, and the first can take it back", (t) =>
  withBrowser({}, async (browser) => {
    const first = await Tab.open(browser, await startServer(t));
    const room = await first.createRoom("Ada");
    // A window that a page opens starts with a copy of its sessionStorage, as a duplicated tab does.
    await first.page.evaluate(() => void open(location.href));
    await first.sees("You are now playing in another tab.");
    await first.press("Play here");
    await first.sees("Online");
    await first.sees(`Room ${room}`);
  }));

test("a player who was away past the seat hold is told, and can start again", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, { "room.seat_hold_ms": 50 });
    const network = await FaultyNetwork.to(t, server);
    const tab = await Tab.open(browser, network);
    const lin = await signIn(t, server, "Lin");
    await lin.call("room.join", { room: await tab.createRoom("Ada") });

    network.cut();
    await until(() => lin.room?.seats[0] === null);
    network.restore();
    await tab.sees("You are no longer in this room.");
    await tab.press("Back to the lobby");
    await tab.createRoom("Ada");
    await tab.sees("Waiting for an opponent");
  }));

test("a room of a game without a screen shows its view as data, and can be left", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t);
    const { room } = await (await signIn(t, server, "Ada")).call("room.create", { game: "relay" });
    const tab = await Tab.open(browser, server);
    await tab.joinByCode("Lin", room);
    await tab.region("View").waitFor();
    await tab.confirm("Leave");
    await tab.sees("Create a room");
  }));

test("a private room's long id works in the form and in its link, and guessing is slowed", (t) =>
  withBrowser(PHONE, async (browser) => {
    const server = await startServer(t);
    const host = await Tab.open(browser, server);
    const room = await host.createRoom("Ada", { choices: ["Private"] });
    assert.match(room, /^[a-z0-9]{12}$/);
    const typist = await Tab.open(browser, server);
    await typist.joinByCode("Lin", ` ${room} `);
    await typist.sees("Ready when you are");
    const invited = await Tab.open(browser, await host.invitationLink());
    await invited.sees(`You are invited to room ${room}`);
    await invited.press("Go to the lobby");

    const guesser = await signIn(t, server, "Kai");
    await until(
      async () => (await guesser.call("room.join", { room: "none" }).catch(({ code }) => code)) === "throttled",
    );
    await invited.joinByCode("Kim", "nowhere");
    await invited.sees("Too many requests");
  }));

test("a player who keeps a stranger waiting is told why the seat is gone", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, { "room.ready_timeout_ms": 100 });
    const lin = await signIn(t, server, "Lin");
    const { room } = await lin.call("room.join_or_create", { game: "gomoku" });
    const tab = await Tab.open(browser, server);
    await tab.joinByCode("Ada", room);
    await tab.sees("Ready when you are");
    await lin.call("room.ready", {});
    await tab.sees("You did not say that you were ready in time");
  }));
