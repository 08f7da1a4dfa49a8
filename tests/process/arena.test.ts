// examples/arena pays experience and prizes once, whatever is killed or closed.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { type Client, teamOf } from "@parlor/client";
import { type Servers, signIn } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { admin } from "./support/admin.js";
import { testOnEachDatabase } from "./support/database.js";
import { callOwn, changedExample, example, ledgerOf } from "./support/examples.js";
import { boundedTest as test } from "./support/needs.js";
import { Deployment, outputOf, serve } from "./support/parlor.js";

const ARENA = ["--games", example("arena")];
const WIN_XP = 50;

interface ArenaView {
  fighters: ({ team: number; x: number; y: number; xp: number } | null)[];
  points: number[];
}

const viewOf = (client: Client) => client.room?.view as ArenaView;
const fighterOf = (client: Client) => viewOf(client)?.fighters[Number(client.room?.seat)];
const storedXp = async (client: Client) => (await callOwn<{ xp: number }>(client, "arena.experience")).xp;

/** Runs at the first foe and strikes, until the condition holds. */
async function fightUntil(client: Client, isDone: () => unknown): Promise<void> {
  const stop = client.on("tick", ({ room }) => {
    const me = fighterOf(client);
    const foe = viewOf(client).fighters.find((other) => other && other.team !== me?.team);
    if (me && foe) client.control({ x: Math.sign(foe.x - me.x), y: Math.sign(foe.y - me.y), strike: true }, room.tick);
  });
  await until(isDone).finally(stop);
}

async function startDuel(t: TestContext, at: Servers, goal: number): Promise<[Client, Client]> {
  const [ada, lin] = [await signIn(t, at, "Ada"), await signIn(t, at, "Lin")];
  await ada.call("room.create", { game: "arena", room: "pit", options: { goal } });
  await lin.call("room.join", { room: "pit" });
  await lin.call("room.ready", {});
  await ada.call("room.start", {});
  return [ada, lin];
}

testOnEachDatabase("a match outlasts a leaver and kill -9, and pays its winners once", async (t, database) => {
  const deployment = await Deployment.of(t, ...ARENA, ...database.flags);
  const [ada, lin] = await startDuel(t, deployment, 1);
  const [sam, kim] = [await signIn(t, deployment, "Sam"), await signIn(t, deployment, "Kim")];
  for (const late of [sam, kim]) await late.call("room.join", { room: "pit" });
  await lin.call("room.leave", {});
  await deployment.restart("SIGKILL");

  await fightUntil(ada, () => fighterOf(ada)?.xp);
  await deployment.restart("SIGKILL");
  await fightUntil(ada, () => ada.room?.result);
  await deployment.restart("SIGKILL");
  const { winners, ranks } = await until(() => ada.room?.result);
  assert.deepEqual({ winners, ranks }, { winners: [0, 2], ranks: [1, 0, 1, 2] });

  await ada.call("room.leave", {});
  await deployment.restart("SIGKILL");
  const players = [ada, sam, lin, kim];
  const hits = 3;
  assert.deepEqual(await Promise.all(players.map(storedXp)), [hits + WIN_XP, WIN_XP, 0, 0]);
  assert.deepEqual(await Promise.all(players.map(ledgerOf)), [[["arena win", 10]], [["arena win", 10]], [], []]);

  await ada.call("room.join", { room: "pit" });
  await kim.call("room.ready", {});
  await sam.call("room.start", {});
  await ada.call("room.ready", {});
  assert.equal((await until(() => fighterOf(ada))).xp, hits + WIN_XP);
});

test("a closed room keeps the experience that was earned, and pays no prize", async (t) => {
  const server = await serve(t, ...ARENA);
  const [ada] = await startDuel(t, server, 100);
  let seen = 0;
  ada.on("tick", () => {
    seen = fighterOf(ada)?.xp ?? 0;
  });
  await fightUntil(ada, () => seen > 0);
  await admin(server, "close", { room: "pit" });
  await until(() => !ada.room);
  assert.deepEqual([await storedXp(ada), await ledgerOf(ada)], [seen, []]);
});

test("a closed room hands back what its very last tick has given", async (t) => {
  const earning = changedExample(t, "arena", "game.lua", "  state.ticks_left = state", "  earn(state, 1, 1)\n$&");
  const server = await serve(t, "--games", earning);
  // Ticks are stored in runs of three, so the rooms are closed at each place in a run.
  for (const ticks of [4, 5, 6]) {
    const [ada] = await startDuel(t, server, 100);
    let seen = 0;
    ada.on("tick", () => {
      seen = fighterOf(ada)?.xp ?? 0;
    });
    await until(() => seen >= ticks);
    await admin(server, "close", { room: "pit" });
    await until(() => !ada.room);
    assert.equal(await storedXp(ada), seen);
  }
});

test("the queue fills the teams evenly, with a bot who fights, and a latecomer joins", async (t) => {
  const server = await serve(t, ...ARENA, "--set", "queue.bots_after_ms=0");
  const [ada, lin] = [await signIn(t, server, "Ada"), await signIn(t, server, "Lin")];
  await ada.call("queue.join", { game: "arena", bots: true });
  const room = await until(() => ada.room);
  const teams = room.seats.flatMap((taken, seat) => (taken ? [teamOf(room, seat)] : []));
  assert.deepEqual(teams, [0, 1]);

  await lin.call("queue.join", { game: "arena" });
  assert.equal((await until(() => lin.room)).room, room.room);
  await until(() => fighterOf(lin) && viewOf(lin).fighters[1]?.xp);
});

test("the example passes `parlor test`", async (t) => {
  assert.match(await outputOf(t, "test", example("arena"), "--playouts", "2"), /arena passes: [1-9]/);
});
