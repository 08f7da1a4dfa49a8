// Frame sync, with the JavaScript runner against real servers.
import assert from "node:assert/strict";
import { type AllRoutes, type Client, type lockstep, teamOf } from "@parlor/client";
import { FrameReplay } from "@parlor/client/frames";
import { type Tally, tally, tallyWithoutSnapshots } from "../../sdk/js/test/tally.js";
import { connect, memoryStorage, record, type Servers, signIn } from "../e2e/support/clients.js";
import { FaultyNetwork } from "../e2e/support/faulty-network.js";
import { until } from "../e2e/support/until.js";
import { testOnThreeNodes } from "./support/cluster.js";
import { testOnEachDatabase } from "./support/database.js";
import { advance, assertAgree, finish, Member, OPTIONS, startLockstep } from "./support/lockstep.js";
import { boundedTest } from "./support/needs.js";
import { Deployment, serve } from "./support/parlor.js";

const snapshotIn = (client: Client) => until(async () => (await client.call("room.snapshot", {})).frame);

/** It reports these winners, whoever has won. */
const soreLoser = (winners: number[]): typeof tally => ({
  ...tally,
  step: (state, frame) => tally.step(state, frame) && { winners, reason: "tally" },
});

async function queueUp(t: Parameters<typeof serve>[0], at: Servers, rules: (typeof tally)[], options: object) {
  const players = [];
  for (const own of rules) {
    const client = await signIn(t, at, `Player ${players.length}`);
    players.push(new Member(t, client, own));
    await client.call("queue.join", { game: "lockstep", options: { ...OPTIONS, ...options } });
  }
  for (const { client } of players) {
    await until(() => client.room);
    await client.call("room.ready", {});
  }
  await advance(players, 20);
  return players;
}

async function ratingOf({ client }: Member): Promise<number | null | undefined> {
  const { games } = await client.call("player.profile", {});
  return games.find(({ game }) => game === "lockstep")?.rating;
}

boundedTest("players and a delayed watcher agree, also in a rematch and in the replay", async (t) => {
  const server = await serve(t);
  const options = { teams: 2, options: { map: "isles" } };
  const { room, players } = await startLockstep(t, server, [tally, tally], { ...options, watch_delay_ms: 500 });
  const watcher = await Member.watching(t, server, room);
  const members = [...players, watcher];
  const leads: number[] = [];
  watcher.client.on("frame", ([frame]) => leads.push((players[0].client.room?.tick ?? 0) - frame));
  await advance(members, 40);
  // The delay is 30 frames. The players' own frames may be a little late.
  assert.ok(Math.max(...leads) >= 29);
  assert.deepEqual((await finish(members, [1]))?.winners, [1]);
  assertAgree(members);
  assert.deepEqual(watcher.runner.state, players[0].runner.state);

  const view = players[0].client.room?.view as lockstep.View;
  const setup = { ...options, seats: 2, seed: view.seed };
  assert.deepEqual(watcher.runner.state?.setup, setup);

  const first = { id: players[0].client.room?.match_id ?? "", hashes: new Map(players[0].hashes) };
  for (const member of members) member.pushed.length = 0;
  for (const { client } of players) await client.call("room.ready", {});
  await until(() => members.every(({ client, runner }) => client.room?.match === 2 && runner.frame > 20));
  assert.deepEqual((await finish(members, [0]))?.winners, [0]);
  assertAgree(members);
  assert.notEqual(watcher.hashes.get(1), first.hashes.get(1));

  const replay = await FrameReplay.open(await signIn(t, server, "Reader"), first.id, tally);
  const replayed = new Map<number, number>();
  for await (const { number } of replay) replayed.set(number, replay.state.hash);
  assert.deepEqual([replayed, replay.result?.winners, replay.tickRate], [first.hashes, [1], OPTIONS.tick_rate]);
  assert.deepEqual(replay.state.setup, setup);
});

boundedTest("latecomers catch up by pages or by a snapshot, as does a player who resumes or reloads", async (t) => {
  const server = await serve(t);
  const network = await FaultyNetwork.to(t, server);
  const storage = memoryStorage();
  const [ada, lin] = [await signIn(t, network, "Ada", { storage }), await signIn(t, server, "Lin")];
  const players = [new Member(t, ada), new Member(t, lin)] as const;
  const { room } = await ada.call("room.create", { game: "lockstep", options: OPTIONS });
  await lin.call("room.join", { room });
  for (const client of [ada, lin]) await client.call("room.ready", {});
  await snapshotIn(lin);

  const bySnapshot = await Member.watching(t, server, room);
  const byPages = await Member.watching(t, server, room, tallyWithoutSnapshots);
  network.cut();
  await advance([players[1]], 20);
  network.restore();
  await advance([...players, bySnapshot, byPages], 10);
  assert.deepEqual([bySnapshot.restored.length, bySnapshot.hashes.has(1)], [1, false]);
  for (const { hashes, runner } of [byPages, players[0]]) assert.equal(hashes.size, runner.frame);

  ada.close();
  const reloaded = new Member(t, connect(t, network, { storage }));
  await advance([reloaded, players[1]], 10);
  assert.equal(reloaded.restored.length, 1);
  assert.deepEqual((await finish([reloaded, players[1], bySnapshot, byPages], [0]))?.winners, [0]);
  assertAgree([...players, reloaded, bySnapshot, byPages]);
  assert.deepEqual(players[1].divergences, []);
});

testOnEachDatabase("no frame that a client saw changes through kill -9, and a report survives it", async (t, db) => {
  const deployment = await Deployment.of(t, ...db.flags);
  const { room, players } = await startLockstep(t, deployment, [tally, tally]);
  await snapshotIn(players[0].client);
  for (const frames of [3, 11]) {
    await advance(players, frames);
    await deployment.restart("SIGKILL");
  }
  await advance(players, 5);
  // These have seen no frame before the crashes, so they get what was stored.
  const byPages = await Member.watching(t, deployment, room, tallyWithoutSnapshots);
  const bySnapshot = await Member.watching(t, deployment, room);
  await advance([...players, byPages, bySnapshot], 5);
  assert.equal(bySnapshot.restored.length, 1);

  players[1].runner.close();
  players[0].runner.send({ winners: [1] });
  await until(() => players[0].runner.result);
  await deployment.restart("SIGKILL");
  const late = new Member(t, players[1].client);
  await until(() => players[0].client.room?.result);
  assert.deepEqual(players[0].client.room?.result?.winners, [1]);
  assertAgree([...players, late, byPages, bySnapshot]);
});

testOnThreeNodes("no frame that a client saw changes through the loss of a node", [], async (t, nodes, cluster) => {
  // With this many rooms, some are nearly sure to be on the nodes that are lost.
  const matches = await Promise.all([1, 2, 3, 4].map(() => startLockstep(t, nodes, [tally, tally], { tick_rate: 30 })));
  const advanceAll = () => Promise.all(matches.map(({ players }) => advance(players, 15)));
  await advanceAll();
  for (const node of nodes.slice(0, 2)) {
    await node.end("SIGKILL");
    await cluster.balances();
    await advanceAll();
  }
  for (const { room, players } of matches) {
    const members = [...players, await Member.watching(t, nodes[2], room, tallyWithoutSnapshots)];
    assert.deepEqual((await finish(members, [0]))?.winners, [0]);
    assertAgree(members);
  }
});

boundedTest("a false checksum and a false result from one of three harm nobody", async (t) => {
  const server = await serve(t);
  const cheat = { ...soreLoser([1]), save: (state: Tally) => tally.save({ ...state, hash: 0 }) };
  const { room, players } = await startLockstep(t, server, [tally, cheat, tally]);
  assert.deepEqual(await until(() => players[0].divergences[0]), { frame: 10, seats: [1] });
  await snapshotIn(players[0].client);
  const members = [...players, await Member.watching(t, server, room)];
  await advance(members, 5);
  assert.deepEqual((await finish(members, [2]))?.winners, [2]);
  assert.equal(members[3]?.restored.length, 1);
  assertAgree(members);
});

boundedTest("a false snapshot from one of three is not kept, and another seat is asked", async (t) => {
  const server = await serve(t);
  // Each seat reports true checksums. Whichever is asked first sends other bytes.
  let cheat: Client | undefined;
  const { room, players } = await startLockstep(t, server, [tally, tally, tally]);
  for (const { client } of players) {
    const call: Client["call"] = client.call.bind(client);
    t.mock.method(client, "call", (route: "room.put_snapshot", args: AllRoutes[typeof route]["args"]) => {
      const isUpload = route === "room.put_snapshot";
      if (isUpload) cheat ??= client;
      return call(
        route,
        isUpload && client === cheat ? { ...args, data: (args.data as Uint8Array).map(() => 32) } : args,
      );
    });
  }
  await snapshotIn(players[0].client);
  const watcher = await Member.watching(t, server, room);
  await advance([...players, watcher], 5);
  assert.deepEqual([Boolean(cheat), watcher.restored.length], [true, 1]);
  assertAgree([...players.filter(({ client }) => client !== cheat), watcher]);
});

boundedTest("no input from another player breaks a link or a runner, live or from the pages", async (t) => {
  const server = await serve(t);
  const { room, players } = await startLockstep(t, server, [tally, tally]);
  const statuses = record(players[0].client, "status");
  const poisoned = JSON.parse('{"__proto__": {"winners": [1]}, "constructor": null, "toString": 1}');
  const inputs = [poisoned, [poisoned], null, "1", 1.5, 2n ** 64n - 1n, Uint8Array.of(0xc1), [[[[[[[]]]]]]], {}];
  await advance(players, 1);
  for (const input of inputs) players[1].client.notify("room.input", input);
  const odd = (frames: readonly (readonly [number, readonly (readonly [number, unknown])[], ...unknown[]])[]) =>
    frames.flatMap(([, sent]) => sent.map(([, data]) => data)).filter((data) => !Number.isInteger(data));
  await until(() => odd(players[0].pushed).length === inputs.length);
  assert.deepEqual(odd(players[0].pushed), inputs);
  const members = [...players, await Member.watching(t, server, room, tallyWithoutSnapshots)];
  await advance(members, 5);
  assertAgree(members);
  assert.deepEqual([statuses, players[0].runner.result], [[], null]);
});

boundedTest("a seat's leaving reaches every simulation at one frame", async (t) => {
  const server = await serve(t);
  const { room, players } = await startLockstep(t, server, [tally, tally, tally]);
  await advance(players, 5);
  await players[1].client.call("room.leave", {});
  assert.deepEqual((await until(() => players[0].pushed.find(([, , left]) => left)))[2], [1]);
  const members = [players[0], players[2], await Member.watching(t, server, room, tallyWithoutSnapshots)];
  assert.deepEqual((await finish(members, [2]))?.winners, [2]);
  assertAgree(members);
});

boundedTest("the queue makes teams, and the majority's result is rated", async (t) => {
  const players = await queueUp(t, await serve(t), [tally, tally, tally, soreLoser([0, 2])], { seats: 4, teams: 2 });
  assert.deepEqual((await finish(players, [1, 3]))?.winners, [1, 3]);
  const ratings: number[][] = [[], []];
  for (const player of players) {
    const { room } = player.client;
    assert.ok(room?.rated && room.seat !== null);
    ratings[teamOf(room, room.seat) ?? -1]?.push(Number(await ratingOf(player)));
  }
  const [losers = [], winners = []] = ratings;
  assert.deepEqual([losers.length, winners.length], [2, 2]);
  assert.ok(Math.min(...winners) > Math.max(...losers) && Math.min(...losers) > 0, JSON.stringify(ratings));
});

boundedTest("a duel whose players disagree is unrated, and the operator is told", async (t) => {
  const server = await serve(t);
  const players = await queueUp(t, server, [soreLoser([0]), soreLoser([1])], { seats: 2 });
  assert.equal(players[0]?.client.room?.rated, true);
  assert.deepEqual((await finish(players, [0]))?.winners, []);
  for (const player of players) assert.deepEqual([player.client.room?.rated, await ratingOf(player)], [false, null]);
  await server.prints(/warning.*disputed/);
});
