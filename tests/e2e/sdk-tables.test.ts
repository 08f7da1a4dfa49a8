import assert from "node:assert/strict";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { teamOf } from "@parlor/client";
import { connect, record, signIn } from "./support/clients.js";
import { REPOSITORY } from "./support/process.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

const game = "claims";
const args = { stake: 30 };

function serveClaims(t: TestContext) {
  return startServer(t, {}, ["--games", join(REPOSITORY, "tests/fixtures/claims")]);
}

test("a locked table is found by its properties, and its owner starts with those who are ready", async (t) => {
  const server = await serveClaims(t);
  const [ada, lin, kai] = [
    await signIn(t, server, "Ada"),
    await signIn(t, server, "Lin"),
    await signIn(t, server, "Kai"),
  ];
  const [password, properties] = ["sesame", { level: "high" }];
  const { room } = await ada.call("room.create", { game, password, properties, seat: 3, args });
  const { rooms } = await lin.call("room.list", { properties, options: { fast: false } });
  assert.deepEqual(
    rooms.map((each) => [each.room, each.free, each.locked, each.properties.level]),
    [[room, 3, true, "high"]],
  );
  assert.deepEqual((await lin.call("room.list", { properties: { level: "low" } })).rooms, []);

  await assert.rejects(lin.call("room.join", { room, args }), { code: "wrong_password" });
  await assert.rejects(lin.call("room.join", { room, password, seat: 3, args }), { code: "seat_taken" });
  await lin.call("room.join", { room, password, seat: 1, args });
  await ada.call("room.ready", {});
  await assert.rejects(ada.call("room.start", {}), { code: "not_enough_players" });
  await ada.call("room.add_bot", { seat: 0, args });
  await assert.rejects(lin.call("room.start", {}), { code: "not_owner" });
  await ada.call("room.start", {});

  await kai.call("room.join", { room, password, watch: true });
  assert.ok(ada.room && kai.room);
  const { locked, min_seats, teams, late_join, sitting_out } = kai.room;
  assert.deepEqual([locked, min_seats, teams, late_join, sitting_out], [true, 2, 2, true, [1]]);
  assert.deepEqual(
    [teamOf(ada.room, 0), teamOf(ada.room, ada.room.seat), teamOf(kai.room, kai.room.seat)],
    [0, 1, null],
  );
  assert.equal(teamOf({ teams: 0 }, 1), null);
});

test("a result has ranks only if the game gave them, and its summary names empty and replaced seats", async (t) => {
  const server = await serveClaims(t);
  const [ada, lin, kai] = [
    await signIn(t, server, "Ada"),
    await signIn(t, server, "Lin"),
    await signIn(t, server, "Kai"),
  ];
  const { room } = await ada.call("room.create", { game, args });
  await lin.call("room.join", { room, seat: 3, args });
  for (const player of [ada, lin]) await player.call("room.ready", {});
  await ada.call("room.start", {});
  await lin.call("room.leave", {});
  await kai.call("room.join", { room, seat: 3, args });
  await kai.act({ do: "claim", ranked: true });
  assert.deepEqual(kai.room?.result?.ranks, [2, 0, 0, 1]);

  const { summary } = await kai.replay(kai.room.match_id ?? "");
  assert.deepEqual(
    summary.players.map(({ name }) => name),
    ["Ada", "", "", "Kai"],
  );
  assert.deepEqual(summary.replaced, [{ ...lin.identity, seat: 3 }]);
  assert.deepEqual(summary.result, kai.room.result);

  for (const player of [kai, ada]) await player.call("room.ready", {});
  await ada.call("room.start", {});
  await ada.act({ do: "claim", ranked: false });
  assert.deepEqual(ada.room?.result, { winners: [0], reason: "claimed", scores: [] });
});

test("each change of a wallet is an event, and is in the ledger", async (t) => {
  const ada = await signIn(t, await serveClaims(t), "Ada");
  const changes = record(ada, "wallet");
  assert.deepEqual(await ada.call("wallet.get", {}), { balances: {} });
  await ada.call("room.join_or_create", { game, args });
  assert.equal((await ada.call("wallet.get", {})).balances.coins, 70);
  await ada.call("room.leave", {});
  await until(() => changes.length === 3);

  changes.sort((one, other) => other.entry - one.entry);
  assert.deepEqual(
    changes.map(({ currency, amount, balance, reason }) => `${currency} ${amount} ${balance} ${reason}`),
    ["coins 30 100 left", "coins -30 70 stake", "coins 100 100 gift"],
  );
  const first = await ada.call("wallet.ledger", { limit: 2 });
  const rest = await ada.call("wallet.ledger", { after: first.next });
  assert.deepEqual([...first.entries, ...rest.entries], changes);
  assert.equal(rest.next, null);
});

test("a player whom on_enter refuses leaves the queue with its code and message", async (t) => {
  const server = await serveClaims(t);
  const poor = await signIn(t, server, "Ada");
  const ends = record(poor, "unqueued");
  await poor.call("queue.join", { game, args: { stake: 101 } });
  for (const name of ["Lin", "Kai", "Max"]) await (await signIn(t, server, name)).call("queue.join", { game, args });
  assert.deepEqual(await until(() => ends[0]), { reason: "too_poor", message: "that stake is too high" });
});

test("a client that is too old is closed as outdated, and does not try again", async (t) => {
  const server = await startServer(t, {}, ["--set", "client.min_version=1.10"]);
  await signIn(t, server, "Ada", { version: "1.10.0" });
  for (const version of ["1.9.9", undefined]) {
    const old = connect(t, [server, server], { version });
    const statuses = record(old, "status");
    await assert.rejects(old.call("auth.guest", { name: "Lin" }), { code: "outdated", message: /1\.10/ });
    assert.deepEqual(
      statuses.map((status) => ("code" in status ? `${status.state} ${status.code}` : status.state)),
      ["closed outdated"],
    );
  }
});
