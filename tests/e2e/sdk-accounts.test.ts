import assert from "node:assert/strict";
import { test } from "node:test";
import type { ReplayFrame } from "@parlor/client";
import {
  connect,
  finishRatedMatch,
  memoryStorage,
  movesSeenBy,
  PASSWORD,
  record,
  register,
  signIn,
  startMatch,
} from "./support/clients.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("the identity follows every way of signing in and out, and no refusal", async (t) => {
  const client = connect(t, await startServer(t));
  const identities = record(client, "identity");
  const { player } = await client.call("auth.guest", { name: "Visitor" });
  await client.call("auth.register", { name: "Ada", password: PASSWORD });
  await client.call("auth.change_password", { password: PASSWORD, new_password: "battery staple" });
  await client.call("auth.logout", {});
  await assert.rejects(client.call("auth.login", { name: "Ada", password: PASSWORD }), { code: "bad_credentials" });
  await client.call("auth.login", { name: "ada", password: "battery staple" });
  await client.call("auth.delete", { password: "battery staple" });

  const ada = { player, name: "Ada", guest: false };
  assert.deepEqual(identities, [{ player, name: "Visitor", guest: true }, ada, null, ada, null]);
});

test("a client that resumes a stored session learns who it is", async (t) => {
  const server = await startServer(t);
  const storage = memoryStorage();
  const before = await register(t, server, "Ada", { storage });
  const after = connect(t, server, { storage });
  assert.deepEqual(await until(() => after.identity), before.identity);
});

test("a saved token takes over the account and its seat, until it is revoked", async (t) => {
  const server = await startServer(t);
  const first = await register(t, server, "Ada");
  const { token } = await first.call("auth.remember", {});
  await startMatch(first, await signIn(t, server, "Lin"));

  const second = connect(t, server);
  await second.call("auth.token", { token });
  assert.deepEqual(second.identity, first.identity);
  await second.act({ do: "place", x: 7, y: 7 });
  assert.deepEqual(movesSeenBy(second), [[7, 7]]);
  await assert.rejects(first.call("room.view", {}), { code: "replaced" });

  await second.call("room.leave", {});
  await second.call("auth.logout", {});
  await assert.rejects(second.call("auth.token", { token }), { code: "bad_credentials" });
});

test("the profile counts matches, and the history pages through them", async (t) => {
  const server = await startServer(t);
  const ada = await register(t, server, "Ada");
  const lin = await signIn(t, server, "Lin");
  const newestFirst = [];
  for (const loser of [lin, ada, lin]) newestFirst.unshift(await finishRatedMatch(ada, lin, loser));

  const player = ada.identity?.player;
  const [ranked] = (await lin.call("leaderboard.around", { game: "gomoku", player, limit: 1 })).entries;
  const games = [{ game: "gomoku", played: 3, won: 2, rating: ranked?.rating, change: ranked?.change }];
  assert.deepEqual(await lin.call("player.profile", { player }), { player, name: "Ada", guest: false, games });
  const first = await ada.call("player.history", { limit: 2 });
  const second = await ada.call("player.history", { limit: 2, after: first.next ?? undefined });
  assert.deepEqual(
    [...first.matches, ...second.matches].map(({ match }) => match),
    newestFirst,
  );
  assert.equal(second.next, null);
});

test("a replay of several pages gives what a watcher saw, and only once the match is over", async (t) => {
  const server = await startServer(t);
  const [ada, lin, kai] = [
    await signIn(t, server, "Ada"),
    await signIn(t, server, "Lin"),
    await signIn(t, server, "Kai"),
  ];
  const room = await startMatch(ada, lin);
  const match = ada.room?.match_id ?? assert.fail("a running match has an id");
  const stage = ({ phase, result, view }: Omit<ReplayFrame, "time">) => ({ phase, result, view });
  const watched: unknown[] = [];
  const watch = async () => {
    await kai.call("room.join", { room, watch: true });
    watched.push(stage(kai.room ?? assert.fail("the watcher is in the room")));
    await kai.call("room.leave", {});
  };

  await watch();
  // Two stones of a colour and two of the other, shifted on each row, never make five.
  const points = Array.from({ length: 224 }, (_, i) => ({ x: i % 15, y: Math.floor(i / 15) }));
  const hands = [0, 1].map((seat) => points.filter(({ x, y }) => (Math.floor(x / 2) + y) % 2 === seat));
  for (let move = 0; move < 210; move++) {
    await (move % 2 === 0 ? ada : lin).act({ do: "place", ...hands[move % 2]?.pop() });
    await watch();
  }
  await assert.rejects(kai.replay(match), { code: "no_such_match" });
  await ada.act({ do: "resign" });
  await watch();

  assert.notEqual((await kai.call("match.replay", { match })).next, null);
  const replay = await kai.replay(match);
  assert.deepEqual([replay.summary], (await ada.call("player.history", {})).matches);
  const frames = [];
  for await (const frame of replay) frames.push(stage(frame));
  assert.deepEqual(frames, watched);
});

test("a save slot keeps its data, and refuses a write from an old version", async (t) => {
  const ada = await register(t, await startServer(t), "Ada");
  const [slot, data] = ["deck", { cards: [1, 2], thumbnail: new Uint8Array([0, 255]) }];
  assert.deepEqual(await ada.call("save.put", { slot, data, version: 0 }), { slot, version: 1 });
  await assert.rejects(ada.call("save.put", { slot, data: 0, version: 0 }), { code: "version_conflict" });
  assert.deepEqual(await ada.call("save.get", { slot }), { slot, version: 1, data });
  assert.deepEqual(await ada.call("save.list", {}), { slots: [{ slot, version: 1 }] });
  await ada.call("save.delete", { slot, version: 1 });
  assert.deepEqual(await ada.call("save.get", { slot }), { slot, version: 0, data: null });
});
