// scripts/bench handlers. A duel ticks 30 times a second, and 20 players call a slow handler of an author's without a
// pause. Each row gives the ticks that a duellist gets before and during that.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../../tests/e2e/support/until.js";
import { Cluster, figureOf, LONG_LEASE } from "../../tests/process/support/cluster.js";
import { Mysql } from "../../tests/process/support/database.js";
import { type Server, serve } from "../../tests/process/support/parlor.js";
import { Peer } from "../../tests/process/support/peer.js";
import { roomsOnFirstNode } from "../../tests/process/support/room-ids.js";
import { scratchFolder } from "../../tests/process/support/scratch.js";

const CALLERS = 20;
const SECONDS = 6;
const KINDS = ["reads", "writes", "changes"];

/** Each takes about 0.15 s. */
const SLOW_QUERY = {
  sqlite: "WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 600000) SELECT COUNT(*) FROM c",
  mysql: "SELECT SLEEP(0.15)",
};

const rows: Record<string, string | number>[] = [];

/** Gives the flags that serve a handler which only reads, one which writes first, and one whose change is slow. */
function slowHandlers(t: TestContext, query: string): string[] {
  const games = scratchFolder(t);
  mkdirSync(join(games, "slow"));
  writeFileSync(
    join(games, "slow", "routes.lua"),
    `return {
      tables = { "CREATE TABLE visits (player VARCHAR(32), total BIGINT)" },
      calls = {
        reads = { run = function(context) context.sql("${query}") end },
        writes = { run = function(context)
          context.store("calls", (context.load("calls") or 0) + 1)
          context.sql("INSERT INTO visits VALUES (?, 0)", context.player)
          context.sql("${query}")
        end },
        changes = { run = function(context) context.sql("INSERT INTO visits VALUES (?, (${query}))", context.player) end },
      },
    }`,
  );
  return ["--games", games, "--set", "session.timeout_ms=600000"];
}

async function guest(t: TestContext, server: Server): Promise<Peer> {
  const peer = new Peer(t, connect(server.ports.tcp, "127.0.0.1"));
  await peer.greet();
  await peer.call("auth.guest");
  return peer;
}

async function startDuel(t: TestContext, server: Server): Promise<Peer> {
  const [room] = roomsOnFirstNode(1);
  const [first, second] = [await guest(t, server), await guest(t, server)];
  await first.call("room.create", { game: "jungle", room });
  await second.call("room.join", { room });
  for (const player of [first, second]) await player.call("room.ready");
  await until(() => first.pushed("tick").length > 0);
  assert.equal(await figureOf(server, "parlor_rooms"), 1);
  return first;
}

async function ticksASecond(duellist: Peer): Promise<number> {
  const before = duellist.pushed("tick").length;
  const began = performance.now();
  await sleep(SECONDS * 1000);
  return ((duellist.pushed("tick").length - before) * 1000) / (performance.now() - began);
}

async function measure(t: TestContext, where: string, duelsNode: Server, callersNode: Server): Promise<void> {
  const callers = await Promise.all(Array.from({ length: CALLERS }, () => guest(t, callersNode)));
  const duellist = await startDuel(t, duelsNode);
  const quiet = await ticksASecond(duellist);
  for (const kind of KINDS) {
    let isCalling = true;
    let answered = 0;
    const calling = callers.map(async (caller) => {
      for (; isCalling; ++answered) await caller.call(`slow.${kind}`);
    });
    const beside = await ticksASecond(duellist);
    const calls = answered / SECONDS;
    isCalling = false;
    await Promise.all(calling);
    rows.push({
      where,
      "the handler": kind,
      "calls a second": calls.toFixed(1),
      "ticks, quiet": quiet.toFixed(1),
      "ticks, beside them": beside.toFixed(1),
      ratio: (beside / quiet).toFixed(2),
    });
  }
}

test("a lone server on SQLite", async (t) => {
  const server = await serve(t, "--unthrottled", "127.0.0.1", ...slowHandlers(t, SLOW_QUERY.sqlite));
  await measure(t, "SQLite", server, server);
});

for (const where of ["the same node", "another node"]) {
  test(`callers on ${where} of a cluster`, async (t) => {
    const cluster = await Cluster.on(t, await Mysql.create(t), ...LONG_LEASE, ...slowHandlers(t, SLOW_QUERY.mysql));
    const first = await cluster.add();
    await cluster.balances();
    const second = await cluster.add();
    await cluster.balances();
    await measure(t, where, first, where === "the same node" ? first : second);
  });
}

test("the figures", () => console.table(rows));
