import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { REPOSITORY } from "../e2e/support/process.js";
import { until } from "../e2e/support/until.js";
import { metricsOf } from "./support/metrics.js";
import { boundedTest as test } from "./support/needs.js";
import { occupiedPort } from "./support/occupied-port.js";
import { errorOf, outputOf, Parlor, type Server, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const UNTHROTTLED = ["--unthrottled", "127.0.0.1"];

function addressOf(server: Server): string {
  return `127.0.0.1:${server.ports.tcp}`;
}

/** A load test that goes on until it is ended. */
function load(t: TestContext, server: Server, ...flags: string[]): Parlor {
  return new Parlor(t, ["loadtest", addressOf(server), "--ramp", "0", "--duration", "600", "--rate", "50", ...flags]);
}

/** Presses Ctrl-C once the progress has shown each of these measures, and gives the report. */
async function reportAfter(run: Parlor, ...measures: string[]) {
  await until(() => run.child.exitCode !== null || measures.every((measure) => run.stderr.includes(` ${measure} `)));
  assert.equal(await run.end("SIGINT"), 0, run.stdout + run.stderr);
  const report = JSON.parse(run.stdout);
  for (const measure of measures) assert.ok(report.ms[measure].count > 0, run.stdout);
  assert.deepEqual(report.errors, {});
  return report;
}

function luaGame(t: TestContext, files: Record<string, string>): string[] {
  const folder = join(scratchFolder(t), "mine");
  mkdirSync(folder);
  for (const [name, source] of Object.entries(files)) writeFileSync(join(folder, name), source);
  return ["--games", folder];
}

function guessingGame(type: string, apply = "room.finish { reason = 'guessed' }"): string {
  return `return {
    fields = { commands = { guess = { word = "${type}" } }, view = {} },
    setup = function() return {} end,
    view = function() return {} end,
    check = function(_, _, _, args) if args.word ~= "sesame" then return "wrong", "try again" end end,
    apply = function() ${apply} end,
  }`;
}
const KNOWS_THE_WORD = `return { propose = function() return "guess", { word = "sesame" } end }`;

for (const [game, seated, ...measures] of [
  ["gomoku", 6, "command"],
  ["doudizhu", 6, "command"],
  ["jungle", 6, "tick_gap"],
  ["arpg", 5, "tick_gap", "command"],
  ["relay", 5, "signal"],
] as const) {
  test(`loadtest plays ${game}, and leaves no seat taken`, async (t) => {
    const server = await serve(t, ...UNTHROTTLED);
    const run = load(t, server, "--game", game, "--players", "5", "--json");
    await until(() => run.stderr.includes(`${seated}/${seated} seated`));
    const report = await reportAfter(run, ...measures);
    assert.deepEqual([report.players, report.seated, report.ms.join.count], [seated, seated, seated]);
    const { p50, p99, max } = report.ms[measures[0]];
    assert.ok(p50 > 0 && p50 <= p99 && p99 <= max, run.stdout);
    if (measures[0] === "command") assert.deepEqual(report.refusals, {}, "a bot moves only on its turn");
    await until(async () => (await metricsOf(server))[`parlor_rooms{game="${game}"}`] === (game === "arpg" ? 1 : 0));
  });
}

test("loadtest ends by itself with a table, in rooms with the given options", async (t) => {
  const server = await serve(t, ...UNTHROTTLED, "--trace");
  const flags = ["--game", "relay", "--options", '{"seats": 2}', "--players", "4", "--ramp", "1", "--duration", "1"];
  const table = await outputOf(t, "loadtest", `TCP://${addressOf(server)}/`, ...flags);
  assert.match(table, /relay: \d of 4 players seated.*p99.*Errors: none/s);
  await server.prints(/"room.create".*"seats":2/);
});

test("loadtest plays a Lua game by its test.lua, through rematches, and without one by its fields", async (t) => {
  const guided = luaGame(t, { "game.lua": guessingGame("string"), "test.lua": KNOWS_THE_WORD });
  const server = await serve(t, ...UNTHROTTLED, ...guided, "--trace");
  const flags = ["--game", "mine", "--players", "2", "--json"];
  const run = load(t, server, ...guided, ...flags);
  await server.prints(/("room.ready".*){6}/s);
  assert.ok((await reportAfter(run, "command")).matches >= 1);

  const blind = luaGame(t, { "game.lua": guessingGame("string") });
  const report = await reportAfter(load(t, server, ...blind, ...flags), "refusal");
  assert.deepEqual(report.refusals, { wrong: report.ms.refusal.count });

  const other = luaGame(t, { "game.lua": guessingGame("int") });
  assert.match(await errorOf(t, "loadtest", addressOf(server), ...other, ...flags), /"mine" has other fields/);
});

test("loadtest gives its version and on_enter's arguments, and starts rooms that have free seats", async (t) => {
  const games = ["--games", join(REPOSITORY, "tests/fixtures/claims")];
  const server = await serve(t, ...UNTHROTTLED, ...games, "--set", "client.min_version=1.4", "--trace");
  const flags = [...games, "--game", "claims", "--players", "5", "--json"];
  const current = [...flags, "--client-version", "1.4.0"];
  const run = load(t, server, ...current, "--seats", "3", "--args", '{"stake": 10}');
  await server.prints(/("room.start".*){4}/s);
  const report = await reportAfter(run, "command");
  assert.deepEqual([report.players, report.matches > 0], [6, true]);

  const poor = load(t, server, ...current, "--args", '{"stake": 101}');
  assert.equal(await poor.ended, 1);
  assert.deepEqual(JSON.parse(poor.stdout).errors, { too_poor: 8 });

  const fails = async (complaint: RegExp, ...given: string[]) =>
    assert.match(await errorOf(t, "loadtest", addressOf(server), ...given), complaint);
  await fails(/needs version 1\.4 .*--client-version/, ...flags);
  await fails(/--args: .*stake/, ...current);
  await fails(/--args: expected a map/, ...current, "--args", "[]");
  await fails(/--seats: a match of this game has 2 to 4 players/, ...current, "--seats", "1");
  await fails(/this game is a world/, "--game", "arpg", "--seats", "2");
  await fails(/a game with frame sync cannot/, "--game", "lockstep");
});

test("loadtest counts a game's failures and lost links by code, and fails", async (t) => {
  const games = luaGame(t, { "game.lua": guessingGame("string", "error('oops')"), "test.lua": KNOWS_THE_WORD });
  const server = await serve(t, ...UNTHROTTLED, ...games);
  const run = load(t, server, ...games, "--game", "mine", "--players", "2", "--json");
  await until(() => /errors [1-9]/.test(run.stderr));
  await server.end("SIGTERM");
  assert.equal(await run.ended, 1);
  const { errors, seated } = JSON.parse(run.stdout);
  assert.deepEqual([errors.game_error > 0, errors.shutdown, seated], [true, 2, 0]);
});

test("loadtest says why it cannot start", async (t) => {
  const server = await serve(t);
  const live = addressOf(server);
  const fails = async (complaint: RegExp, address: string, ...flags: string[]) =>
    assert.match(await errorOf(t, "loadtest", address, ...flags), complaint);

  await fails(/no game "gomuku"; this program has: arpg .*--games/, live, "--game", "gomuku");
  await fails(
    /the server has no game "mine"/,
    live,
    "--game",
    "mine",
    ...luaGame(t, { "game.lua": guessingGame("int") }),
  );
  await fails(/--options: rule: expected one of/, live, "--game", "gomoku", "--options", '{"rule": "chess"}');
  await fails(/--options: the game has no option "rul"/, live, "--game", "gomoku", "--options", '{"rul": "renju"}');
  await fails(/--ramp: expected a whole number/, live, "--game", "gomoku", "--ramp", "0.5");
  await fails(/--options: /, live, "--game", "gomoku", "--options", "rule=renju");
  await fails(/the address is HOST:PORT/, `ws://${live}/ws`, "--game", "gomoku");
  await fails(/the address is HOST:PORT/, `127.0.0.1:${server.ports.tcp + 65536}`, "--game", "gomoku");
  await fails(/does not answer in the native protocol/, `127.0.0.1:${server.port}`, "--game", "gomoku");
  await fails(/does not answer in the native protocol/, `127.0.0.1:${await occupiedPort(t)}`, "--game", "gomoku");
  await fails(/TLS with port \d+ of 127.0.0.1 failed/, `tls://${live}`, "--game", "gomoku");
  await server.end("SIGTERM");
  await fails(/cannot connect to port \d+ of 127.0.0.1: "Connection refused"/, live, "--game", "gomoku");
});
