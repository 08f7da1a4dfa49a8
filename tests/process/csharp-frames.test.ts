// Frame rules in C#, with which the server is the judge.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import type { TestContext } from "node:test";
import { encode } from "@msgpack/msgpack";
import type { Client } from "@parlor/client";
import { record, type Servers, signIn } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { copyOfFixture, type Edit, editFiles, startPair, csharpTest as test } from "./support/csharp.js";
import { Deployment, errorOf, outputOf, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const CHECKSUM_INTERVAL = 10;
const ADD = "state.Points[seat] += input.Add;";

const tally = (t: TestContext, ...edits: [from: string, to: string][]) =>
  copyOfFixture(t, "tally", ...edits.map(([from, to]): Edit => ["Tally.cs", from, to]));

const seedOf = (client: Client) => BigInt((client.room?.view as { seed: number } | undefined)?.seed ?? 0);
const sha256 = (bytes: Uint8Array) => createHash("sha256").update(bytes).digest();

function add(client: Client, ...amounts: number[]): void {
  for (const amount of amounts) client.notify("room.input", { add: amount });
}

type Frame = [frame: number, inputs: [seat: number, data: { add: number }][]];

async function storedFrames(client: Client): Promise<Frame[]> {
  const frames: Frame[] = [];
  for (;;) {
    const page = await client.call("room.frames", { from: frames.length + 1 });
    frames.push(...(page.frames as Frame[]));
    if (page.next == null) return frames;
  }
}

const lastFrame = async (client: Client) => (await storedFrames(client)).length;

/** Every input of the match so far, as its frame, seat and data. */
async function storedInputs(client: Client) {
  const frames = await storedFrames(client);
  return frames.flatMap(([frame, inputs]) => inputs.map(([seat, data]) => [frame, seat, data] as const));
}

/** What a client saves of a running duel after that frame. Stored matches hold this form, so it must not change. */
async function savedAt(client: Client, frame: number): Promise<Buffer> {
  const points = [0, 0];
  for (const [at, seat, data] of await storedInputs(client)) {
    if (at <= frame) points[seat] = Number(points[seat]) + data.add;
  }
  const room = [2, 0, frame, Number(seedOf(client)), [], 0, null];
  const listOfOne = Uint8Array.of(0xdd, 0, 0, 0, 1);
  return Buffer.concat([...room.map((value) => encode(value)), listOfOne, encode({ goal: 20, points })]);
}

async function nextChecksumFrame(client: Client): Promise<number> {
  const frame = (Math.floor((await lastFrame(client)) / CHECKSUM_INTERVAL) + 1) * CHECKSUM_INTERVAL;
  await until(async () => (await lastFrame(client)) >= frame);
  return frame;
}

/** Gives the players of a duel from the queue, by seat. */
async function startRatedDuel(t: TestContext, at: Servers): Promise<[Client, Client]> {
  const [ada, lin] = [await signIn(t, at, "Ada"), await signIn(t, at, "Lin")];
  for (const player of [ada, lin]) await player.call("queue.join", { game: "tally" });
  await until(() => ada.room && lin.room);
  for (const player of [ada, lin]) await player.call("room.ready", {});
  await until(() => lastFrame(ada));
  return ada.room?.seat === 0 ? [ada, lin] : [lin, ada];
}

test("the judge names a duel's cheater, ignores its report, and rates the match by its own result", async (t) => {
  const flags = ["--data", scratchFolder(t), "--games", tally(t)];
  const server = await serve(t, ...flags);
  const [honest, cheater] = await startRatedDuel(t, server);
  assert.equal((honest.room?.view as { judged?: boolean } | undefined)?.judged, true);
  const events = record(honest, "event");
  add(honest, 9);
  add(cheater, 1);
  await until(async () => (await storedInputs(honest)).length === 2);

  const agreed = await nextChecksumFrame(honest);
  for (const player of [honest, cheater])
    player.notify("room.checksum", [agreed, sha256(await savedAt(player, agreed))]);
  const frame = await nextChecksumFrame(honest);
  honest.notify("room.checksum", [frame, sha256(await savedAt(honest, frame))]);
  cheater.notify("room.checksum", [frame, sha256(Buffer.from("more points"))]);
  await until(() => events.length > 0);
  assert.deepEqual(events, [{ name: "divergence", data: { frame, seats: [1] } }]);

  // Not even both players together can decide the result.
  for (const player of [cheater, honest]) {
    await player.call("room.report", { frame, result: { winners: [1], reason: "goal", scores: [], ranks: null } });
  }
  add(honest, 9, 9);
  assert.deepEqual(await until(() => honest.room?.result), { winners: [0], reason: "goal", scores: [] });
  assert.equal(honest.room?.rated, true);
  assert.match(await outputOf(t, "replay", String(honest.room?.match_id), ...flags), /after \d{2,} inputs/);
});

test("a judged match keeps its frames, its snapshots and its rules through a reload and kill -9", async (t) => {
  const folder = tally(t);
  const deployment = await Deployment.of(t, "--data", scratchFolder(t), "--games", folder, "--watch");
  const [ada, lin] = await startPair(t, deployment, "tally");
  add(ada, 9);
  add(lin, 4);
  await until(async () => (await storedInputs(ada)).length === 2);
  const inputs = await storedInputs(ada);

  editFiles(folder, ["Tally.cs", '"goal"', '"edited"']);
  await deployment.server.prints(/reloaded the game "tally"/);
  await deployment.restart("SIGKILL");
  assert.deepEqual(await storedInputs(ada), inputs);

  const watcher = await signIn(t, deployment, "Kim");
  await watcher.call("room.join", { room: String(ada.room?.room), watch: true });
  const lastInput = Math.max(...inputs.map(([frame]) => frame));
  const snapshot = await until(async () => {
    const newest = await watcher.call("room.snapshot", {});
    return newest.frame > lastInput ? newest : null;
  });
  assert.deepEqual(Buffer.from(snapshot.data as Uint8Array), await savedAt(watcher, Number(snapshot.frame)));

  add(ada, 9, 2);
  assert.deepEqual(await until(() => lin.room?.result), { winners: [0], reason: "goal", scores: [] });
  const [later] = await startPair(t, deployment, "tally", { options: { goal: 1 } });
  add(later, 1);
  assert.equal((await until(() => later.room?.result)).reason, "edited");
});

test("an input that breaks the rules reaches no client, and costs the other player nothing", async (t) => {
  const faults = 'if (input.Add == 7) throw new InvalidOperationException("planted"); while (input.Add == 8) { }';
  const server = await serve(t, "--games", tally(t, [ADD, `${ADD} ${faults}`]));
  const [ada, lin] = await startPair(t, server, "tally", { options: { goal: 3 } });
  const errors = record(lin, "error");

  for (const [count, amount] of [7, 8].entries()) {
    const frame = (await lastFrame(ada)) + 30;
    ada.notify("room.input_at", [frame, { add: 1 }]);
    lin.notify("room.input_at", [frame, { add: amount }]);
    await until(async () => errors.length > count && (await storedInputs(ada)).length > count);
  }
  await server.prints(/InvalidOperationException: planted.*Tally\.Apply in Tally\.cs:line \d+/);
  await server.prints(/is a loop endless/);
  const seatsAndData = (await storedInputs(ada)).map(([, seat, data]) => [seat, data.add]);
  assert.deepEqual(seatsAndData, [
    [0, 1],
    [0, 1],
  ]);

  for (const unfit of [{ add: 10 }, { add: "9" }, {}, null, [9]]) lin.notify("room.input", unfit);
  await until(async () => (await storedInputs(ada)).length === 7);
  add(ada, 1);
  assert.deepEqual((await until(() => ada.room?.result)).winners, [0]);
});

test("a setting of frame rules that is out of range stops the start", async (t) => {
  const folder = tally(t, ["TickRate => 60", "TickRate => 600"]);
  assert.match(
    await errorOf(t, "serve", "--any-ports", "--games", folder),
    /TickRate is 600, and must be from 1 to 120/,
  );
});

test("parlor test plays frame rules, and finds an input that throws", async (t) => {
  assert.match(await outputOf(t, "test", tally(t), "--playouts", "3"), /tally passes: [1-9]\d* matches finished/);

  // Random inputs would not find this one, so the failure also shows that the test class is used.
  const folder = tally(
    t,
    ["public int Add;", "public int Add; public string? Word;"],
    [ADD, `${ADD} if (input.Word == "goal 33") throw new InvalidOperationException("planted");`],
  );
  editFiles(folder, ["Tests/TallyTest.cs", "Add = 1", 'Add = 1, Word = $"goal {state.Goal}"']);
  assert.match(await errorOf(t, "test", folder, "--playouts", "3"), /planted\n {2}at Tally\.Apply.*with seed 1/s);
});
