// The rules of examples/holdem.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import type { Client } from "@parlor/client";
import { record, signIn } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { balanceOf, callOwn, changedExample, example } from "./support/examples.js";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, outputOf, serve } from "./support/parlor.js";
import { openTable, play, viewOf } from "./support/poker.js";

const MODULES_AS_ROUTES = `
local hands, pots = require "hands", require "pots"
routes.types = { Claim = { stake = "int", score = "int?" } }
routes.calls.divide = {
  args = { claims = "Claim[]" },
  run = function(context, args) return { won = pots.divide(args.claims) } end,
}
routes.calls.score = {
  args = { cards = "string[]" },
  run = function(context, args)
    local score, kind = hands.score(args.cards, {})
    return { score = score, kind = kind }
  end,
}
return routes`;

async function callerOfModules(t: TestContext): Promise<Client> {
  const folder = changedExample(t, "holdem", "routes.lua", "return routes", MODULES_AS_ROUTES);
  return signIn(t, await serve(t, "--games", folder), "Ada");
}

/** Each row beats the one before it. The hands within a row tie. */
const LADDER = [
  ["high card", "9c 8d 7h 5s 4c 3d 2h"],
  ["high card", "Ac Kd Qh 9s 4c 3d 2h", "Ad Kc Qs 9h 4d 3c 2s"],
  ["high card", "Ac Kd Qh Js 9c 3d 2h", "Ac Kd Qh Js 9c 8d 7h"],
  ["pair", "2c 2d Ah Ks Qc 8d 7h"],
  ["pair", "Ac Ad Kh Qs 8c 3d 2h", "Ac Ad Kh Qs 8c 7d 6h"],
  ["pair", "Ac Ad Kh Qs 9c 3d 2h"],
  ["two pair", "Kc Kd Qh Qs Ac 3d 2h"],
  ["two pair", "Ac Ad 9h 9s 4c 3d 2h", "Ac Ad 9h 9s 4c 2d 2h"],
  ["two pair", "Ac Ad 9h 9s 5c 5d 2h", "Ac Ad 9h 9s 5c 3d 3h"],
  ["three of a kind", "2c 2d 2h As Kc 8d 7h"],
  ["three of a kind", "3c 3d 3h 9s 8c 5d 2h"],
  ["straight", "Ac 2d 3h 4s 5c Kd Qh", "Ac 2d 3h 4s 5c 5d 5h"],
  ["straight", "Ac 2d 3h 4s 5c 6d Kh"],
  ["straight", "8c 9d Th Js Qc Kd Ah", "2c 2d Th Js Qc Kd Ah"],
  ["flush", "2c 3c 4c 5c 7c 6d 8h"],
  ["flush", "Ah Jh 9h 7h 4h 3h 2h", "As Js 9s 7s 4s Ad Ac"],
  ["flush", "Ah Jh 9h 7h 5h 3d 2d"],
  ["full house", "2c 2d 2h As Ac Kd Kh"],
  ["full house", "9c 9d 9h 4s 4c 4d Ah", "9c 9d 9h 4s 4c 3d 3h"],
  ["full house", "9c 9d 9h 5s 5c 2d 3h"],
  ["four of a kind", "7c 7d 7h 7s Kc Kd Kh", "7c 7d 7h 7s Kc 2d 2h"],
  ["four of a kind", "7c 7d 7h 7s Ac 2d 3h"],
  ["straight flush", "Ad 2d 3d 4d 5d 6c 7c"],
  ["straight flush", "5s 6s 7s 8s 9s Th As"],
  ["straight flush", "9h Th Jh Qh Kh Ah Ac"],
];

test("hands rank as in poker", async (t) => {
  const client = await callerOfModules(t);
  let beaten = 0;
  for (const [kind, ...hands] of LADDER) {
    const scores = new Set<number>();
    for (const hand of hands) {
      const answer = await callOwn<{ score: number; kind: string }>(client, "holdem.score", { cards: hand.split(" ") });
      assert.equal(answer.kind, kind, hand);
      assert.ok(answer.score > beaten, hand);
      scores.add(answer.score);
    }
    assert.equal(scores.size, 1, hands.join(" and "));
    beaten = Math.max(...scores);
  }
});

/** A score of null has folded or left. */
const POTS: { name: string; stakes: number[]; scores: (number | null)[]; won: number[] }[] = [
  { name: "an uncalled bet", stakes: [500, 100], scores: [1, 2], won: [400, 200] },
  { name: "two side pots", stakes: [50, 120, 300, 300], scores: [4, 3, 2, 1], won: [200, 210, 360, 0] },
  { name: "the deepest stack wins", stakes: [50, 120, 300], scores: [1, 2, 3], won: [0, 0, 470] },
  { name: "a folded stake in both pots", stakes: [50, 80, 200, 200], scores: [9, null, 2, 1], won: [200, 0, 330, 0] },
  { name: "an odd chip", stakes: [5, 10, 10], scores: [null, 7, 7], won: [0, 13, 12] },
  { name: "two odd chips", stakes: [10, 10, 10, 5], scores: [7, 7, 7, null], won: [12, 12, 11, 0] },
  { name: "folds make no pots", stakes: [1, 2, 3, 10, 10], scores: [null, null, null, 7, 7], won: [0, 0, 0, 13, 13] },
  { name: "a split main pot", stakes: [25, 100, 100], scores: [7, 7, 1], won: [38, 187, 0] },
  { name: "a leaver staked most", stakes: [100, 200, 900], scores: [2, 1, null], won: [300, 900, 0] },
  { name: "both blinds left", stakes: [0, 5, 10], scores: [0, null, null], won: [15, 0, 0] },
];

test("side pots and split pots go to the right players", async (t) => {
  const client = await callerOfModules(t);
  for (const { name, stakes, scores, won } of POTS) {
    const claims = stakes.map((stake, index) => ({ stake, score: scores[index] }));
    assert.deepEqual(await callOwn(client, "holdem.divide", { claims }), { won }, name);
  }
});

test("a hand keeps the order of betting, and shows cards only at the showdown", async (t) => {
  const server = await serve(t, "--games", example("holdem"));
  const [button, small, big, first] = await openTable(t, server, [1000, 130, 1000, 1000]);
  const watcher = await signIn(t, server, "Watcher");
  await watcher.call("room.join", { room: "table", watch: true });
  const events = record(watcher, "event");
  const cardsSeenBy = (client: Client) => viewOf(client).players.map((player) => player?.cards.length ?? 0);
  const bets = viewOf(watcher).players.map((player) => player?.bet);
  assert.deepEqual(bets.slice(0, 4), [0, 5, 10, 0]);
  assert.deepEqual(cardsSeenBy(small), [0, 2, 0, 0, 0, 0]);
  assert.deepEqual(cardsSeenBy(watcher), [0, 0, 0, 0, 0, 0]);

  await assert.rejects(button.act({ do: "call" }), { code: "not_your_turn" });
  for (const to of [-5, 19, 1001]) await assert.rejects(play(first, to), { code: "bad_raise" });
  await play(first, 100);
  await play(button, "call");
  await play(small, 130);
  await play(big, "fold");
  await assert.rejects(play(first, 400), { code: "cannot_raise" }, "the all-in was less than a full raise");
  for (const player of [first, button]) await play(player, "call");
  for (const cards of [3, 4, 5]) {
    await until(() => viewOf(first).board.length === cards);
    await play(first, 10);
    await play(button, "call");
  }

  const { scores, ranks } = await until(() => watcher.room?.result);
  assert.deepEqual(cardsSeenBy(watcher), [2, 2, 0, 2, 0, 0]);
  const won = events.reduce((sum, { data }) => sum + (data as { chips: number }).chips, 0);
  assert.equal(won, 3 * 130 + 10 + 2 * 30);
  assert.equal(scores[2], -10);
  assert.ok(Number(scores[1]) <= 2 * 130 + 10, "the short stack can win only the main pot");
  const profits = scores.slice(0, 4);
  assert.deepEqual(
    ranks,
    profits.map((profit) => 1 + profits.filter((other) => other > profit).length),
  );
});

test("whoever lets the clock run out against a bet folds", async (t) => {
  const server = await serve(t, "--games", example("holdem"));
  const [button] = await openTable(t, server, [1000, 1000], { turn_ms: 100 });
  assert.deepEqual((await until(() => button.room?.result)).scores.slice(0, 2), [-5, 5]);
});

test("a bad buy-in costs nothing, and a table is found by its blinds", async (t) => {
  const server = await serve(t, "--games", example("holdem"));
  await openTable(t, server, [1000, 1000]);
  const late = await signIn(t, server, "Late");
  const join = (buy_in: number) => late.call("room.join", { room: "table", args: { buy_in } });
  for (const buyIn of [-500, 0, 100.5, 10_001]) await assert.rejects(join(buyIn), { code: "bad_argument" });
  await assert.rejects(join(2001), { code: "not_enough_chips" });
  assert.equal(await balanceOf(late, "chips"), 0);

  const freeSeatsAt = async (blinds: string) =>
    (await late.call("room.list", { properties: { blinds } })).rooms.map(({ free }) => free);
  assert.deepEqual([await freeSeatsAt("5/10"), await freeSeatsAt("10/20")], [[4], []]);
});

test("the example passes `parlor test`, which finds a shown card and a lost stake", async (t) => {
  assert.match(await outputOf(t, "test", example("holdem"), "--playouts", "3"), /holdem passes: [1-9]/);
  const leaky = changedExample(t, "holdem", "game.lua", "(other == seat or player.shown)", "true");
  assert.match(await errorOf(t, "test", leaky), /what its viewer must not know/);
  const lossy = changedExample(t, "holdem", "game.lua", "player.stake + kept", "player.stake");
  assert.match(await errorOf(t, "test", lossy), /the total of "chips" has changed/);
});
