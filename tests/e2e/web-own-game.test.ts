import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import type { Locator } from "playwright-core";
import { outputOf } from "../process/support/parlor.js";
import { scratchFolder } from "../process/support/scratch.js";
import { Tab, withBrowser } from "./support/browser.js";
import { signIn } from "./support/clients.js";
import { LEDGER, writeGame } from "./support/own-game.js";
import { REPOSITORY } from "./support/process.js";
import { startServer } from "./support/server.js";

async function send(within: Locator, command: string, fields: Record<string, string>): Promise<void> {
  const form = within.getByRole("form", { name: command, exact: true });
  for (const [name, value] of Object.entries(fields)) await form.getByLabel(name, { exact: true }).fill(value);
  await form.getByRole("button").click();
}

const shows = (within: Locator, text: string | RegExp) => within.getByText(text).first().waitFor();

test("two browsers play a new game through an edit and a crash, and it is rated and replayed", (t) =>
  withBrowser({}, async (browser) => {
    const folder = join(scratchFolder(t), "mygame");
    await outputOf(t, "new", folder, "--lang", "lua");
    const server = await startServer(t, {}, ["--games", folder, "--watch"]);
    const tabs = [await Tab.open(browser, server), await Tab.open(browser, server)] as const;
    await tabs[0].joinQueue("Ada", "mygame");
    await tabs[1].joinQueue("Lin", "mygame");
    await tabs[0].sees("The match is running");
    const ownSeat = await tabs[0].page.locator(".seat", { hasText: "You" }).innerText();
    const [first, second] = ownSeat.includes("Seat 0") ? tabs : [tabs[1], tabs[0]];
    const mark = async (tab: Tab, cell: number, board: string) => {
      await send(tab.page.getByRole("main"), "mark", { cell: String(cell) });
      for (const each of tabs) await each.sees(`[${board}`);
    };

    assert.equal(await first.page.getByLabel("cell", { exact: true }).inputValue(), "", "0 is no cell");
    await mark(first, 1, "0,null");
    await send(second.page.getByRole("main"), "mark", { cell: "1" });
    await second.sees("occupied that cell is taken");

    const file = join(folder, "game.lua");
    const rules = readFileSync(file, "utf8").replace("{ { 1, 2, 3 },", "{ { 1, 3, 3 },");
    writeFileSync(file, rules.replace("commands = {", "commands = { wave = {},"));
    await second.button("wave").waitFor();
    await mark(second, 2, "0,1,null");
    await server.crash();
    await server.restart();
    await mark(first, 3, "0,1,0");
    await second.sees("Won by");
    await second.page.locator(".new-rating").waitFor();
    await second.follow("Replay");
    await second.page.getByRole("slider").press("End");
    await second.sees("[0,1,0,");
  }));

test("the playground shows each seat its own view, events and refusals", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, {}, ["--games", join(REPOSITORY, "examples/tricks")]);
    const tab = await Tab.open(browser, server);
    await tab.follow("Playground");
    await tab.press("Open a room");
    const [first, second, watcher] = [tab.region("Seat 0"), tab.region("Seat 1"), tab.region("Watcher")];
    const handOf = async (member: Locator): Promise<number[]> => {
      await shows(member, "The match is running");
      return JSON.parse(await member.locator("dt:text-is('hand') + dd").innerText());
    };
    const [[led], [answer]] = [await handOf(first), await handOf(second)];
    assert.deepEqual(await handOf(watcher), []);

    await send(first, "play", { card: String(answer) });
    await shows(first, "not_held");
    await send(first, "play", { card: "21" });
    await shows(first, "bad_argument");
    await send(first, "play", { card: String(led) });
    await shows(second, `led ${led}`);
    await send(second, "play", { card: String(answer) });
    await shows(watcher, /^trick \{/);
    assert.equal(await second.getByText("not_held").count(), 0);
  }));

const RUNNERS = `return {
  tick_rate = 20,
  seats = function(options) return options.runners end,
  fields = {
    types = { Mood = { "calm", "cross" }, Sign = { text = "string", mood = "Mood", marks = "int[]" } },
    options = { runners = "1..4 = 2" },
    control = { step = "-1..1" },
    commands = { post = { sign = "Sign" } },
    view = { at = "int", sign = "Sign?" },
  },
  setup = function() return { at = 0 } end,
  steer = function(state, seat, control) state.at = math.min(state.at + control.step, 7) end,
  tick = function() end,
  check = function() end,
  apply = function(state, seat, command, args) state.sign = args.sign end,
  view = function(state) return { at = state.at, sign = state.sign } end,
}`;

test("the playground takes options, nested fields and a tick game's control, and text stays text", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, {}, ["--games", writeGame(t, "runners", RUNNERS)]);
    const tab = await Tab.open(browser, server, "?playground=runners");
    await send(tab.page.getByRole("main"), "Open a room", { runners: "9" });
    await shows(tab.page.getByRole("alert"), "runners");
    await send(tab.page.getByRole("main"), "Open a new room", { runners: "3" });
    const [third, watcher] = [tab.region("Seat 2"), tab.region("Watcher")];

    assert.equal(await third.getByLabel("step").inputValue(), "0");
    await send(third, "Hold", { step: "1" });
    await shows(watcher, "at 7");
    await send(third, "post", { "sign.marks": "[1," });
    await tab.sees("sign.marks: this is not JSON");
    await third.getByLabel("sign.mood").selectOption("cross");
    await send(third, "post", { "sign.text": "<b>hi</b>", "sign.marks": "[1, 2]" });
    for (const part of ['"text":"<b>hi</b>"', '"mood":"cross"', '"marks":[1,2]']) await shows(watcher, part);
  }));

test("a form, a view and an event keep every digit of a 64-bit integer", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, {}, ["--games", writeGame(t, "ledger", LEDGER)]);
    const tab = await Tab.open(browser, server, "?playground=ledger");
    await tab.press("Open a room");
    const seat = tab.region("Seat 0");
    await send(seat, "note", { id: "76561190000000123" });
    await shows(seat, "id 76561190000000123");
    await shows(seat, 'noted {"id":76561190000000123}');
    await send(seat, "note", { id: "18446744073709551616" });
    await shows(seat, "more than 64 bits");

    await tab.follow("Parlor");
    await tab.page.getByLabel("Your name").waitFor();
    assert.equal(await tab.page.getByText("Continue as").count(), 0, "a seat is not one of the user's guests");
  }));

test("the lobby says that a world of the author's needs a client of its own", (t) =>
  withBrowser({}, async (browser) => {
    const server = await startServer(t, {}, ["--games", join(REPOSITORY, "examples/orchard")]);
    const ada = await signIn(t, server, "Ada");
    await ada.call("character.create", { game: "orchard", name: "Ada", options: { hat: "felt" } });
    await ada.call("world.enter", { game: "orchard", character: "Ada" });

    const tab = await Tab.open(browser, server);
    const advice = "This page cannot enter that world.";
    await shows(tab.region("orchard"), advice);
    assert.equal(await tab.region("orchard").getByRole("button").count(), 0);
    await tab.page.locator(".room-list").getByRole("button", { name: "Join" }).click();
    await tab.page.getByText(advice).nth(1).waitFor();
  }));
