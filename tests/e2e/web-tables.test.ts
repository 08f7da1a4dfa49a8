import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { Tab, withBrowser } from "./support/browser.js";
import { signIn } from "./support/clients.js";
import { LEDGER, writeGame } from "./support/own-game.js";
import { startServer } from "./support/server.js";

/** Any player can end it, and then a later seat has a better place. */
const RACE = `return {
  seats = { min = 2, max = 6 },
  teams = 2,
  late_join = true,
  fields = { commands = { finish = {} }, view = { stakes = "int" } },
  setup = function() room.set_property("track", "<b>oval</b>") return { stakes = 0 } end,
  on_seat = function(state, seat, change)
    if change == "joined" then state.stakes = state.stakes + room.player(seat).data.stake end
  end,
  check = function() end,
  apply = function()
    local ranks, place = {}, 0
    for seat = 6, 1, -1 do
      if room.player(seat) then place = place + 1; ranks[seat] = place end
    end
    room.finish { ranks = ranks }
  end,
  view = function(state) return { stakes = state.stakes } end,
}`;

const STAKES = `return {
  on_enter = {
    args = { stake = "1..1000" },
    run = function(context, entry)
      if entry.args.stake > 100 then return nil, "too_poor", "you have only 100 gold" end
      context.wallet.add("gold", 100 - entry.args.stake, "change")
      return { stake = entry.args.stake }
    end,
  },
}`;

const OWN_WALLET = `return {
  calls = { get = { args = {}, run = function(context) return { balances = "none of your business" } end } },
}`;

function writeGameWithRoutes(t: TestContext, name: string, rules: string, routes: string): string {
  const folder = writeGame(t, name, rules);
  writeFileSync(join(folder, "routes.lua"), routes);
  return folder;
}

async function answer(tab: Tab, fields: Record<string, string>, action: string): Promise<void> {
  const dialog = tab.page.getByRole("dialog");
  for (const [label, value] of Object.entries(fields)) await dialog.getByLabel(label).fill(value);
  await dialog.getByRole("button", { name: action, exact: true }).click();
}

test("a locked table with stakes and teams is joined, started, sat out and ranked", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, { "queue.start_after_ms": 0 }, [
      "--games",
      writeGameWithRoutes(t, "race", RACE, STAKES),
    ]);
    const ada = await Tab.open(browser, server);
    const kai = await signIn(t, server, "Kai");
    await kai.call("queue.join", { game: "race", args: { stake: 1 } });
    await ada.joinQueue("Ada", "race");
    await answer(ada, { stake: "500" }, "Play");
    await ada.sees("That did not work: you have only 100 gold");
    await kai.call("queue.leave", {});
    assert.equal(await ada.region("Wallet").count(), 0);

    await ada.region("race").getByRole("button", { name: "Create a room" }).click();
    await answer(ada, { stake: "500", "Room password": "sesame" }, "Create");
    await ada.page.getByRole("alert").getByText("you have only 100 gold").waitFor();
    await answer(ada, { stake: "10" }, "Create");
    await ada.sees("90 gold");
    assert.ok(await ada.button("Start").isDisabled());
    const link = await ada.invitationLink();
    assert.match(link, /\/\?room=[\w-]+$/);
    const room = new URL(link).searchParams.get("room") ?? "";

    const lin = await Tab.open(browser, link);
    await lin.fill("Your name", "Lin");
    await lin.press("Join");
    await answer(lin, { "Room password": "guess" }, "Join");
    await lin.sees("That is not the room’s password.");
    await answer(lin, { "Room password": "sesame" }, "Join");
    await answer(lin, { stake: "20" }, "Join");
    await lin.page.locator(".seat", { hasText: /Team 2.*You/ }).waitFor();

    await kai.call("room.join", { room, password: "sesame", seat: 3, args: { stake: 1 } });
    await kai.call("room.ready", {});
    await ada.sees("1 player is not ready, and would sit out.");
    await ada.press("Start");
    await lin.sees("It has started without you.");
    assert.equal(await lin.button("finish").count(), 0);
    assert.equal(await ada.button("Kick").count(), 1, "only a player who sits out can be kicked");
    await lin.press("Join the match");
    await ada.sees("stakes 31");
    assert.equal(await ada.button("Kick").count(), 0);

    // Lin comes back from the list, to a seat of her choice, and a newcomer takes Kai's.
    await lin.confirm("Leave");
    await kai.call("room.leave", {});
    const entry = lin.page.getByRole("listitem").filter({ hasText: /Playing 1\/6.*Locked.*track <b>oval<\/b>/ });
    await entry.getByRole("button", { name: "Watch" }).click();
    await lin.page.locator(".seat", { hasText: "Seat 5" }).getByRole("button", { name: "Sit here" }).click();
    await answer(lin, { stake: "30" }, "Join");
    await lin.sees("150 gold");
    const late = await signIn(t, server, "Mei");
    await late.call("room.join", { room, password: "sesame", seat: 3, args: { stake: 1 } });

    await ada.press("finish");
    const standings = lin.page.getByRole("list", { name: "Standings" });
    await standings.filter({ hasText: /^1st Lin.*2nd Mei.*3rd Ada/ }).waitFor();
    await lin.follow("Ledger");
    await lin
      .region("Ledger")
      .filter({ hasText: /\+70 gold.*\+80 gold/ })
      .waitFor();
    await lin.page
      .getByRole("listitem")
      .filter({ hasText: /^1stvs Ada Guest, Mei Guestrace/ })
      .waitFor();

    await lin.page.goto(`http://127.0.0.1:${server.port}/?player=${kai.identity?.player}`);
    await lin.page.locator(".outcome", { hasText: "Left" }).waitFor();
    await lin.follow("Replay");
    await lin.sees("Kai Guest Left");
    await lin.page.getByRole("slider").press("End");
    await standings.filter({ hasText: /^1st Lin/ }).waitFor();
    assert.equal(await lin.page.getByText("Empty seat").count(), 3);

    await lin.page.goto(`http://127.0.0.1:${server.port}/?playground=race`);
    await lin.fill("stake", "5");
    await lin.fill("Players", "2");
    await lin.press("Open a room");
    await lin.press("Add a player");
    await lin.region("Seat 2").getByText("stakes 15").waitFor();
  }));

test("an outdated page can be given a version, and a server's own wallet module does it no harm", (t) =>
  withBrowser({}, async (browser) => {
    const folder = writeGameWithRoutes(t, "wallet", LEDGER, OWN_WALLET);
    const server = await startServer(t, {}, ["--games", folder, "--set", "client.min_version=1.4.0"]);
    const tab = await Tab.open(browser, server, "?version=1.3");
    await tab.sees("this server needs version 1.4.0");
    await tab.fill("Version", "1.4.0");
    await tab.press("Connect");
    await tab.createRoom("Ada", { game: "wallet" });
    await tab.page.reload();
    await tab.follow("Ada (guest)");
    await tab.sees("No finished matches yet.");
    assert.equal(await tab.region("Wallet").count(), 0);
  }));
