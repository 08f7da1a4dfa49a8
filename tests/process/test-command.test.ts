import assert from "node:assert/strict";
import { cpSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, outputOf } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

type Edit = [file: "game" | "routes" | "test", from: string, to: string];

/** Copies the game "stakes" with these edits, and gives its folder. */
function stakes(t: TestContext, ...edits: Edit[]): string {
  const folder = join(scratchFolder(t), "stakes");
  cpSync("tests/fixtures/stakes", folder, { recursive: true });
  for (const [file, from, to] of edits) {
    const path = join(folder, `${file}.lua`);
    const source = readFileSync(path, "utf8");
    assert.ok(source.includes(from), from);
    writeFileSync(path, source.replace(from, to));
  }
  return folder;
}

const passing = (t: TestContext, folder: string, ...flags: string[]) =>
  outputOf(t, "test", folder, "--playouts", "3", ...flags);
const failing = (t: TestContext, ...edits: Edit[]) => errorOf(t, "test", stakes(t, ...edits), "--playouts", "10");
const withKeys = (keys: string): Edit => ["test", "local test = {}", `local test = { ${keys} }`];

test("every kind of handler runs, though no secret is set, no origin allowed and no friend exists", async (t) => {
  const output = await passing(t, stakes(t));
  assert.match(output, /stakes passes: [1-9]\d* matches finished/);
  const hooks = ["stakes.on_enter", "a bot's stakes.on_enter", "stakes.on_exit", "stakes.on_result"];
  const others = [
    "route stakes.greet",
    "admin route stakes.grant",
    "job stakes.report",
    "reply handler stakes.receipt",
  ];
  for (const handler of [...hooks, ...others]) assert.match(output, new RegExp(`  ${handler}: [1-9]\\d* succeeded`));
});

test("without a test.lua, the output says what never got past a refusal", async (t) => {
  const folder = stakes(t);
  rmSync(join(folder, "test.lua"));
  const output = await passing(t, folder);
  assert.match(output, /stakes\.on_enter: never got past a refusal, such as "too_poor: get more coins"/);
  assert.match(output, /stakes\.on_exit: never ran/);
  assert.match(output, /stakes\.receipt: never got past a refusal, such as "no_receipt: a test sends no request"/);
  assert.match(output, /No match was played to its end/);
});

test("a table that cannot be made fails with its line, unless the routes are skipped", async (t) => {
  const folder = stakes(t, ["routes", "CREATE TABLE receipts", "CREAT TABL receipts"]);
  assert.match(await errorOf(t, "test", folder), /stakes fails: routes\.lua:6: cannot run "CREAT TABL.*: near "CREAT"/);
  writeFileSync(join(folder, "game.lua"), readFileSync("sdk/lua/starter/game.lua"));
  assert.match(await passing(t, folder, "--skip-routes"), /stakes passes/);
});

test("an error in any kind of handler fails with its line and its call", async (t) => {
  const cases: [from: string, to: string, expected: RegExp][] = [
    ["context.load", "context.lod", /route stakes\.greet failed: routes\.lua:28: .*'lod'.*greet for player\d: \{"fr/s],
    ["-entry.args.buy_in", "-entry.args.buyin", /stakes\.on_enter failed: routes\.lua:12: .*"buy_in":[5-9]\d\d\}\n$/s],
    ['"cash out"', 'context.player, "cash out"', /stakes\.on_exit failed: .*no player has the id "cash out"/],
    ["INTO results", "INTO result", /stakes\.on_result failed: .*no such table: result.*routes\.lua:22/],
    ["#match.players", 'context.wallet.get("coins")', /stakes\.on_result failed: .*routes\.lua:22: .*name an owner/],
    ["return { chips = entry.args.buy_in }", "return false", /stakes\.on_enter failed: .*refuses with: return nil/],
    ["return { chips = entry.args.buy_in }", 'return "full", "go"', /stakes\.on_enter failed: .*refuses with/],
    ['wallet.add("coins", exit', 'wallet:add("coins", exit', /stakes\.on_exit failed: .*a dot/],
    ["Authorization", '["Bad Name"]', /admin route stakes\.grant failed: .*a header's name/],
    ["https://shop", "ftp://shop", /admin route stakes\.grant failed: .*http/],
    ["reply.json.number", "reply.jsn.number", /reply handler stakes\.receipt failed: routes\.lua:47: /],
    ['"All is well"', "context.player:upper()", /job stakes\.report failed: routes\.lua:52: /],
  ];
  for (const [from, to, expected] of cases) assert.match(await failing(t, ["routes", from, to]), expected);
});

test("a coin that is made or lost fails, whichever way the stay ends", async (t) => {
  const changed = /the total of "coins" has changed from \d+ to \d+/;
  assert.match(await failing(t, ["game", "add_chips(seat, -1)", ""]), changed);
  assert.match(await failing(t, ["routes", "-entry.args.buy_in", "0"]), changed);
  for (const reason of ["not_seated", "left", "room_closed"]) {
    const forgetful = `exit.reason == "${reason}" and 0 or exit.data.chips`;
    assert.match(await failing(t, ["routes", "exit.data.chips", forgetful]), changed);
  }
});

test("a hook that refuses after the fact fails, since a server would never be done with it", async (t) => {
  const exit: Edit = ["routes", 'context.wallet.add("coins", exit.data.chips, "cash out")', 'return nil, "later"'];
  assert.match(await failing(t, exit), /stakes\.on_exit has refused with "later"/);
  const result: Edit = ["routes", "#match.players)", '#match.players) return nil, "later"'];
  assert.match(await failing(t, result), /stakes\.on_result has refused with "later"/);
});

test("each playout starts with an empty database, so a seed repeats its failure", async (t) => {
  const folder = stakes(
    t,
    ["test", "context.wallet.add(", 'assert(context.wallet.get("coins") == 0) context.wallet.add('],
    ["routes", '"All is well"', "assert(math.random(20) > 1) and ''"],
  );
  const failure = await errorOf(t, "test", folder);
  assert.match(failure, /job stakes\.report failed/);
  const seed = /with seed (\d+)/.exec(failure)?.[1] ?? "";
  assert.equal(await errorOf(t, "test", folder, "--seed", seed, "--playouts", "1"), failure);
});

test("test.lua fixes some arguments and secrets, and is told of its mistakes", async (t) => {
  const shows: Edit = ["routes", 'context.wallet.add("coins", args.coins)', 'error(context.secret("shop_key"))'];
  assert.match(
    await failing(t, shows, withKeys('args = { grant = { note = "mine" } }, secrets = { shop_key = "k1" }')),
    /grant failed: routes\.lua:35: k1 .*grant for player\d: \{"coins":[1-9],"note":"mine"\}\n$/s,
  );
  assert.match(await failing(t, withKeys("args = { grannt = {} }")), /test\.lua:1: args: grannt: .*mean grant/);
  assert.match(
    await failing(t, withKeys("args = { on_enter = { buy_in = 5 } }")),
    /buy_in: expected a number from 500/,
  );
  assert.match(await failing(t, ["test", "status = 200", "status = 7"]), /status: expected .*answer of test\.lua/);
  assert.match(await failing(t, ["test", "{ coins = data.chips }", "data.chips"]), /by currency.*worth of test\.lua/);
});

test("a folder without a game may use the tables of another, and may retry a request for ever", async (t) => {
  const games = join(stakes(t), "..");
  mkdirSync(join(games, "audit"));
  writeFileSync(
    join(games, "audit", "routes.lua"),
    `local function send(context)
       context.request { url = "https://audit.example", json = context.sql("SELECT * FROM results"), on_reply = "again" }
     end
     return { calls = { send = { run = send } }, replies = { again = send } }`,
  );
  assert.match(await passing(t, games), /audit passes.*reply handler audit\.again: [1-9].*stakes passes/s);
});
