// What one address costs the server under the default settings. These tests bound what it gets done in the time that
// has passed, so a slow machine cannot fail them. How little others feel it is for bench/.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { until } from "../e2e/support/until.js";
import { Sqlite } from "./support/database.js";
import { metricsOf } from "./support/metrics.js";
import { boundedTest as test } from "./support/needs.js";
import { outputOf, type Server, serve } from "./support/parlor.js";
import { Peer } from "./support/peer.js";
import { scratchFolder } from "./support/scratch.js";

const KIB = 1024;

async function visitor(t: TestContext, server: Server, localAddress = "127.0.0.1"): Promise<Peer> {
  const peer = new Peer(t, connect({ port: server.ports.tcp, host: "127.0.0.1", localAddress, noDelay: true }));
  await peer.greet();
  return peer;
}

async function guest(t: TestContext, server: Server, localAddress?: string): Promise<Peer> {
  const peer = await visitor(t, server, localAddress);
  await peer.call("auth.guest");
  return peer;
}

async function secondsFor(work: () => Promise<unknown>): Promise<number> {
  const began = performance.now();
  await work();
  return (performance.now() - began) / 1000;
}

/** Sends the calls at once, and waits for all of their replies with no further frame. */
async function pipeline(peer: Peer, firstId: number, calls: [route: string, args: object][]): Promise<void> {
  for (const [index, [route, args]] of calls.entries()) await peer.send([1, firstId + index, route, args]);
  await until(() => peer.messages.some(([kind, , id]) => kind === 1 && id === firstId + calls.length - 1));
}

function repeat<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

test("the CPU time of a refused command is charged to its link, though its room is on another loop", async (t) => {
  const games = join(scratchFolder(t), "slow");
  mkdirSync(games);
  writeFileSync(
    join(games, "game.lua"),
    `return { seats = 1, fields = { commands = { poke = {} }, view = {} },
      setup = function() return {} end, view = function() return {} end, apply = function() end,
      check = function() for _ = 1, 1000000 do end return "refused", "always" end }`,
  );
  const answersOn = async (...flags: string[]) => {
    const server = await serve(t, "--games", games, "--threads", "8", "--set", "link.cpu_ms_per_second=10", ...flags);
    const peer = await guest(t, server);
    await peer.call("room.create", { game: "slow", room: "far" });
    await peer.call("room.ready");
    const answers = () => peer.messages.filter(([kind]) => kind === 1).length;
    for (const id of repeat(100, (index) => 10 + index)) await peer.send([1, id, "room.act", { do: "poke" }]);
    return answers;
  };
  const held = await answersOn();
  const free = await answersOn("--unthrottled", "127.0.0.1");
  await until(() => free() > 100);
  assert.ok(held() < 100, `${held()} calls were answered`);
});

test("a relay's sender is held to 128 KiB a second, and all that it sent arrives", async (t) => {
  const server = await serve(t);
  const [sender, receiver] = [await guest(t, server), await guest(t, server, "127.0.0.2")];
  for (const peer of [sender, receiver]) await peer.call("room.join_or_create", { game: "relay" });
  const seconds = await secondsFor(async () => {
    for (const data of repeat(10, () => "x".repeat(60 * KIB))) await sender.send([2, "room.send_others", data]);
    await until(() => receiver.pushed("relay").length === 10);
  });
  assert.ok(9 * 60 <= 128 * (2 + seconds), `600 KiB in ${seconds} s`);
});

test("an address that fills saves, or loses to a bot in a loop, stores at most 10 MiB a minute", async (t) => {
  const database = new Sqlite(t);
  const server = await serve(t, ...database.flags);
  const size = async () => Number(await database.query("PRAGMA page_count")) * 4 * KIB;
  const before = await size();
  const began = performance.now();
  const loser = await guest(t, server);
  await loser.call("room.create", { game: "gomoku" });
  await loser.call("room.add_bot");
  for (const id of repeat(3000, (index) => 10 + 2 * index)) {
    await loser.send([1, id, "room.ready", {}]);
    await loser.send([1, id + 1, "room.act", { do: "resign" }]);
  }
  for (const saver of await Promise.all(repeat(10, () => guest(t, server)))) {
    for (const slot of repeat(16, String))
      void saver.send([1, 10 + Number(slot), "save.put", { slot, data: "x".repeat(30 * KIB) }]).catch(() => {});
  }
  await until(async () => (await size()) - before > 2 * KIB * KIB);
  await sleep(2000);
  const stored = (await size()) - before;
  const burst = 3.4 * KIB * KIB;
  assert.ok(stored <= burst + ((performance.now() - began) / 60_000) * 6.6 * KIB * KIB, `${stored} bytes`);
});

test("many links cannot each store one large write ahead of their address's limit", async (t) => {
  const games = join(scratchFolder(t), "bag");
  mkdirSync(games);
  writeFileSync(
    join(games, "routes.lua"),
    `return { calls = { fill = { run = function(context) context.store("bag", string.rep("x", 30000)) return {} end } } }`,
  );
  const calls: [string, object][] = [
    ["save.put", { slot: "a", data: "x".repeat(30_000) }],
    ["bag.fill", {}],
  ];
  for (const [route, args] of calls) {
    const server = await serve(t, "--games", games, "--set", "address.stored_bytes_per_second=1024");
    const peers = await Promise.all(repeat(20, () => guest(t, server)));
    const outcomes = await Promise.all(peers.map((peer) => peer.call(route, args).then(() => "stored", String)));
    const refusals = outcomes.filter((outcome) => outcome !== "stored");
    assert.equal(refusals.length, 18, route);
    for (const refusal of refusals) assert.match(refusal, /throttled/);
  }
});

test("while its address is past a limit, a new link signs in and moves, and its large saves wait", async (t) => {
  const server = await serve(t, "--set", "address.stored_bytes_per_second=1024");
  const save = { slot: "a", data: "x".repeat(30 * KIB) };
  // Two saves are past the limit by 40 s, and a third would be refused.
  for (const saver of await Promise.all(repeat(2, () => guest(t, server)))) await saver.call("save.put", save);

  const [hoarder, neighbour] = [await guest(t, server), await guest(t, server)];
  await hoarder.send([1, 10, "save.put", save]);
  await neighbour.call("room.create", { game: "gomoku" });
  await neighbour.call("room.add_bot");
  assert.equal(hoarder.messages.filter(([kind]) => kind === 1).length, 1);
});

test("an address whose duels store too much begins no more, and its other games go on", async (t) => {
  const server = await serve(t, "--set", "address.tick_bytes_per_second=1024");
  const readyFor = async (game: string, address?: string) => {
    const peer = await guest(t, server, address);
    await peer.call("room.create", { game });
    await peer.call("room.add_bot");
    return () => peer.call("room.ready").then(() => "ready", String);
  };
  for (const ready of await Promise.all(repeat(40, () => readyFor("jungle")))) await ready();
  await until(async () => /throttled/.test(await (await readyFor("jungle"))()));
  assert.equal(await (await readyFor("gomoku"))(), "ready");
  assert.equal(await (await readyFor("jungle", "127.0.0.2"))(), "ready");
});

test("watchers cannot make a relay's player wait", async (t) => {
  const server = await serve(t);
  const player = await guest(t, server);
  await player.call("room.create", { game: "relay", room: "stage" });
  const watchers = await Promise.all(repeat(250, () => guest(t, server, "127.0.0.2")));
  for (const watcher of watchers) await watcher.call("room.join", { room: "stage", watch: true });
  const holds = async () => (await metricsOf(server)).parlor_link_holds_total;
  const before = await holds();
  for (const data of repeat(6, () => "x".repeat(10 * KIB))) await player.send([2, "room.send", data]);
  await until(() => player.pushed("relay").length === 6);
  assert.equal(await holds(), before);
});

test("every call of a client that is held to its rate is answered with no further frame", async (t) => {
  const server = await serve(t, "--set", "link.requests_per_second=40");
  const peers = await Promise.all(repeat(24, () => guest(t, server)));
  await Promise.all(
    peers.map(async (peer) => {
      for (let round = 1; round <= 25; round++) {
        await pipeline(
          peer,
          round * 100,
          repeat(12, () => ["save.list", {}]),
        );
      }
    }),
  );
  for (const peer of peers) assert.equal(peer.messages.filter(([kind]) => kind === 1).length, 1 + 25 * 12);
});

test("a stranger's wrong passwords are throttled, and the owner still gets in", async (t) => {
  const server = await serve(t);
  const ada = { name: "Ada", password: "correct horse" };
  await (await visitor(t, server)).call("auth.register", ada);
  const stranger = await visitor(t, server, "127.0.0.2");
  const guess = () => stranger.call("auth.login", { name: "Ada", password: "a wild guess" });
  for (let wrong = 0; wrong < 10; wrong++) await assert.rejects(guess(), /bad_credentials/);
  await assert.rejects(guess(), /throttled/);
  for (let login = 0; login < 3; login++) await (await visitor(t, server)).call("auth.login", ada);
  await assert.rejects(guess(), /throttled/);
});

for (const game of ["gomoku", "doudizhu", "jungle", "arpg", "relay"]) {
  test(`a classroom of 60 plays ${game} behind one address, and meets no limit`, async (t) => {
    const server = await serve(t);
    const flags = ["--game", game, "--players", "60", "--ramp", "0", "--duration", "3", "--json"];
    const report = JSON.parse(await outputOf(t, "loadtest", `127.0.0.1:${server.ports.tcp}`, ...flags));
    assert.deepEqual([report.seated, report.errors], [60, {}]);
    assert.equal((await metricsOf(server)).parlor_link_holds_total, 0);
  });
}
