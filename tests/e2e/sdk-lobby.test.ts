import assert from "node:assert/strict";
import { test } from "node:test";
import { finishRatedMatch, record, signIn, startMatch } from "./support/clients.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("the queue can be left, and seats those who stay in a rated match", async (t) => {
  const server = await startServer(t);
  const [ada, lin] = await Promise.all([signIn(t, server, "Ada"), signIn(t, server, "Lin")]);
  const ends = record(ada, "unqueued");
  assert.deepEqual(await ada.call("queue.join", { game: "gomoku" }), { bots_after_ms: null });
  await ada.call("queue.leave", {});
  assert.deepEqual(ends, [{ reason: "left" }]);

  for (const client of [ada, lin]) await client.call("queue.join", { game: "gomoku" });
  const { room, phase, rated, owner } = await until(() => ada.room);
  assert.deepEqual({ phase, rated, owner }, { phase: "playing", rated: true, owner: null });
  assert.equal((await until(() => lin.room)).room, room);
});

test("the time left counts down for the seat to move, and a latecomer sees the same", async (t) => {
  const turn = 600_000;
  const server = await startServer(t);
  const [ada, lin] = await Promise.all([signIn(t, server, "Ada"), signIn(t, server, "Lin")]);
  const { room } = await ada.call("room.join_or_create", { game: "gomoku", turn_ms: turn });
  await lin.call("room.join_or_create", { game: "gomoku", turn_ms: turn });
  assert.equal(ada.timeLeft(0), null);
  for (const client of [lin, ada]) await client.call("room.ready", {});
  assert.equal(ada.timeLeft(1), null);
  await until(() => (ada.timeLeft(0) ?? turn) < turn - 500);

  const kai = await signIn(t, server, "Kai");
  await kai.call("room.join", { room, watch: true });
  const left = kai.timeLeft(0) ?? 0;
  assert.ok(left > turn / 2 && left < turn - 400, `${left} ms left`);

  await ada.act({ do: "place", x: 7, y: 7 });
  assert.equal(ada.timeLeft(0), null);
  assert.ok(ada.timeLeft(1));
});

test("chat reaches everyone but those who muted the speaker", async (t) => {
  const server = await startServer(t);
  const [ada, lin] = await Promise.all([signIn(t, server, "Ada"), signIn(t, server, "Lin")]);
  await startMatch(ada, lin);
  const heard = record(ada, "chat");
  const player = lin.identity?.player;
  await lin.call("room.chat", { text: "one" });
  assert.deepEqual(await ada.call("room.mute", { player }), { muted: [player] });
  await lin.call("room.chat", { text: "two" });
  await ada.call("room.chat", { text: "three" });
  assert.deepEqual(heard, [
    { player, name: "Lin", guest: true, seat: 1, text: "one" },
    { player: ada.identity?.player, name: "Ada", guest: true, seat: 0, text: "three" },
  ]);
});

test("a rated match puts both players on the leaderboard", async (t) => {
  const server = await startServer(t);
  const [ada, lin] = await Promise.all([signIn(t, server, "Ada"), signIn(t, server, "Lin")]);
  await finishRatedMatch(ada, lin, ada);
  const { entries } = await ada.call("leaderboard.top", { game: "gomoku" });
  assert.deepEqual(
    entries.map(({ rank, name, change }) => [rank, name, Math.sign(change)]),
    [
      [1, "Lin", 1],
      [2, "Ada", -1],
    ],
  );
  assert.deepEqual(await ada.call("leaderboard.around", { game: "gomoku", limit: 1 }), { entries: entries.slice(1) });
});
