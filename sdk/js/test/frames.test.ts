import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { type TestContext, test } from "node:test";
import { setImmediate as settle } from "node:timers/promises";
import { FrameReplay, type FrameRules, FrameRunner } from "../src/frames/index.js";
import type { Client, FramePush, ParlorError } from "../src/index.js";
import { ClientKind } from "../src/protocol.js";
import { scriptedClient, WELCOME } from "./scripted-client.js";
import { type Tally, type TallyInput, tally, tallyWithoutSnapshots } from "./tally.js";

const FRAME_MS = 50;
const DRAW_MS = 10;
const PAGE = 200;
const PIECE = 32 * 1024;
const ROOM = {
  room: "den",
  seat: 0 as number | null,
  seats: [null, null],
  sitting_out: [],
  options: {},
  teams: 0,
  phase: "playing",
  match: 1,
  tick_rate: 1000 / FRAME_MS,
  view: { seed: 2 ** 40 + 7, checksum_interval: 20, loading: [] as number[] },
};

type StoredSnapshot = { frame: number; bytes: Uint8Array; checksum?: Uint8Array };

function randomFor(t: TestContext): (limit: number) => number {
  let seed = Number(process.env.SEED ?? 1);
  t.diagnostic(`seed ${seed}`);
  return (limit) => {
    seed = (seed * 48_271) % 0x7fff_ffff;
    return seed % limit;
  };
}

/** A runner whose server is played by the test. */
function scriptedMatch(t: TestContext, rules: FrameRules<Tally, TallyInput> = tally, changes = {}) {
  const { client, socket, time, timers } = scriptedClient(t);
  const room = { ...ROOM, ...changes };
  const runner = new FrameRunner(client, rules);
  const frames: FramePush[] = [];
  const seen = { steps: [] as number[], errors: [] as unknown[], sent: [] as [route: string, data: unknown][] };
  const server = { snapshot: { frame: 0, bytes: new Uint8Array() } as StoredSnapshot, refusals: [] as string[] };
  runner.on("step", ({ number }) => seen.steps.push(number));
  runner.on("error", (error) => seen.errors.push(error));
  const push = (topic: string, data: unknown) => socket().receive([2, 0, topic, data]);
  const view = () => push("view", { ...room, tick: frames.length });
  /** Makes the next frame, which the client is not sent. */
  const store = (inputs: FramePush[1] = [[1, frames.length]], ...left: [number[]] | []) => {
    frames.push([frames.length + 1, inputs, ...left]);
    return frames.at(-1);
  };
  const resultOf = (route: string, { from = 1, offset = 0 }) => {
    if (route === "room.frames") {
      return {
        frames: frames.slice(from - 1, from - 1 + PAGE),
        next: from + PAGE > frames.length ? null : from + PAGE,
      };
    }
    if (route !== "room.snapshot") return null;
    const { frame, bytes, checksum = sha256(bytes) } = server.snapshot;
    return { frame, size: bytes.length, data: bytes.subarray(offset, offset + PIECE), checksum };
  };
  /** Reads what the client has sent, and answers its calls. Resolves to whether there were any. */
  const answer = async () => {
    const messages = socket().sent.splice(0) as [number, ...unknown[]][];
    for (const [kind, ...rest] of messages) {
      if (kind === ClientKind.notify) seen.sent.push(rest as [string, unknown]);
      if (kind !== ClientKind.call) continue;
      const [id, route, args] = rest as [number, string, object];
      const code = server.refusals.shift();
      seen.sent.push([route, args]);
      socket().receive([1, 0, id, code ? { code, message: code } : null, code ? null : resultOf(route, args)]);
    }
    const hadCalls = messages.some(([kind]) => kind === ClientKind.call);
    if (hadCalls) await settle();
    return hadCalls;
  };
  const draw = () => {
    time.now += DRAW_MS;
    runner.update(time.now);
  };
  /** Sends one frame on time, and draws until the next is due. */
  const play = async (inputs?: FramePush[1]) => {
    push("frame", store(inputs));
    for (let count = 0; count < FRAME_MS / DRAW_MS; ++count) draw();
    await answer();
  };
  const catchUp = async () => {
    for (let tries = 0; runner.behind > 0; ++tries) {
      assert.ok(tries < 1000, `the runner stays at frame ${runner.frame}`);
      draw();
      await answer();
    }
  };
  const sentTo = (route: string) => seen.sent.filter(([name]) => name === route).map(([, data]) => data);
  /** The state after a frame, worked out without the runner. */
  const stateAt = (last = frames.length) => {
    const state = tally.start({ seed: room.view.seed, seats: 2, teams: 0, options: null });
    for (const [number, sent, left = []] of frames.slice(0, last)) {
      tally.step(state, { number, left, inputs: sent.map(([seat, data]) => ({ seat, data: data as TallyInput })) });
    }
    return state;
  };
  const keepSnapshot = (frame: number) => {
    server.snapshot = { frame, bytes: tally.save(stateAt(frame)) };
  };
  const runRetry = async () => {
    const [handle, { run }] = [...timers].find(([, { delay }]) => delay === 500) ?? assert.fail("no retry is set");
    timers.delete(handle);
    run();
    await settle();
  };
  socket().receive([0, { ...WELCOME, max_request: 65_536 }]);
  view();
  return {
    ...{ client, runner, room, frames, seen, server, time },
    ...{ push, view, store, answer, draw, play, catchUp, sentTo, stateAt, keepSnapshot, runRetry },
  };
}

const RESULT = { winners: [1], reason: "tally" };
const reportAt = (frame: number) => ({ frame, result: { ...RESULT, scores: null, ranks: null } });
const upTo = (last: number, first = 1) => Array.from({ length: last - first + 1 }, (_, index) => first + index);
const sha256 = (bytes: Uint8Array) => new Uint8Array(createHash("sha256").update(bytes).digest());

test("on a steady link a frame runs at once, and the fraction rises evenly through it", (t) => {
  const { runner, push, store, draw, stateAt } = scriptedMatch(t);
  for (const number of upTo(50)) {
    push("frame", store());
    for (const part of upTo(4)) {
      draw();
      assert.equal(runner.frame, number);
      assert.ok(Math.abs(runner.fraction - part / 5) < 1e-9, `${runner.fraction} in frame ${number}`);
    }
    draw();
    assert.equal(runner.isCatchingUp, false);
  }
  assert.deepEqual(runner.state, stateAt());
});

test("the buffer grows until jitter no longer shows, and shrinks when that ends", (t) => {
  const random = randomFor(t);
  const { runner, frames, push, store, draw, time } = scriptedMatch(t);
  const arrivals = upTo(800).map((frame) => frame * FRAME_MS + (frame <= 500 ? random(90) : 0));
  /** Draws until a frame's time, and gives the share of drawings that stood still or jumped, and the last one's lag. */
  const drawUntil = (frame: number) => {
    const moves = [];
    while (time.now < frame * FRAME_MS) {
      while ((arrivals[frames.length] ?? Infinity) <= time.now) push("frame", store());
      const before = runner.frame + runner.fraction;
      draw();
      moves.push(((runner.frame + runner.fraction - before) * FRAME_MS) / DRAW_MS);
    }
    assert.ok(Math.min(...moves) >= 0);
    const uneven = moves.filter((speed) => Math.abs(speed - 1) > 0.11).length / moves.length;
    return { uneven, lagMs: time.now - (runner.frame - 1 + runner.fraction) * FRAME_MS };
  };
  drawUntil(100);
  const jittery = drawUntil(500);
  assert.ok(jittery.uneven < 0.02 && jittery.lagMs > FRAME_MS + 60, JSON.stringify(jittery));
  const steady = drawUntil(790);
  assert.ok(steady.uneven < 0.02 && steady.lagMs < FRAME_MS + 1, JSON.stringify(steady));
});

test("a burst of frames is run within the budget of each update", async (t) => {
  const match = scriptedMatch(t);
  const { runner, push, store, draw, time, seen } = match;
  runner.on("step", () => {
    time.now += 1;
  });
  for (const _ of upTo(100)) push("frame", store());
  draw();
  assert.deepEqual([runner.frame, runner.behind, runner.isCatchingUp], [8, 92, true]);
  await match.catchUp();
  assert.deepEqual(seen.steps, upTo(100));
  assert.equal(runner.isCatchingUp, false);
});

test("a hidden tab goes on with checksums and the result, and draws from the present", async (t) => {
  const { runner, push, store, draw, time, answer, sentTo, stateAt } = scriptedMatch(t);
  const arrive = (inputs?: FramePush[1]) => {
    time.now += FRAME_MS;
    push("frame", store(inputs));
  };
  for (const _ of upTo(400)) arrive();
  draw();
  assert.deepEqual([runner.frame, runner.state], [400, stateAt()]);
  for (const _ of upTo(30)) arrive();
  arrive([[1, { winners: [1] }]]);
  await answer();
  assert.equal(sentTo("room.checksum").length, 21);
  assert.deepEqual(sentTo("room.report"), [reportAt(431)]);
});

test("more frames than the runner keeps are fetched again", async (t) => {
  const { runner, push, store, catchUp, seen, sentTo, stateAt } = scriptedMatch(t, tallyWithoutSnapshots);
  for (const _ of upTo(4500)) push("frame", store());
  await catchUp();
  assert.deepEqual(sentTo("room.frames"), [{ from: 4097 }, { from: 4297 }, { from: 4497 }]);
  assert.deepEqual([seen.steps, runner.state], [upTo(4500), stateAt()]);
});

for (const [name, rules] of Object.entries({ snapshots: tally, pages: tallyWithoutSnapshots })) {
  test(`through gaps, repeats and late answers, ${name} lead to the right state`, async (t) => {
    const random = randomFor(t);
    const match = scriptedMatch(t, rules);
    const { runner, frames, push, store, seen } = match;
    let last = 0;
    let restores = 0;
    runner.on("restore", () => {
      assert.ok(runner.frame > last);
      last = runner.frame;
      ++restores;
    });
    runner.on("step", ({ number }) => assert.equal(number, ++last));
    const storeAny = () =>
      store(
        upTo(random(4)).map(() => [random(2), random(1000)]),
        [random(2)],
      );
    for (const _ of upTo(1500)) {
      const chance = random(100);
      if (chance < 2) {
        for (const _ of upTo(random(700))) storeAny();
        match.view();
      } else if (chance < 5) match.keepSnapshot(Math.max(0, frames.length - random(50)));
      else if (chance < 10 && frames.length > 0) push("frame", frames[random(frames.length)]);
      else if (chance < 40) await match.answer();
      else if (chance < 70) match.draw();
      else push("frame", storeAny());
    }
    await match.catchUp();
    assert.deepEqual([runner.frame, runner.state, seen.errors], [frames.length, match.stateAt(), []]);
    assert.equal(restores > 0, name === "snapshots");
  });
}

test("a late watcher starts from the snapshot, and sends nothing", async (t) => {
  const match = scriptedMatch(t, tally, { seat: null });
  for (const _ of upTo(1000)) match.store();
  match.keepSnapshot(900);
  match.view();
  await match.catchUp();
  assert.deepEqual([match.seen.steps, match.runner.state], [upTo(1000, 901), match.stateAt()]);
  assert.equal(match.runner.send(1), false);
  await match.play([[0, { winners: [0] }]]);
  assert.deepEqual(match.runner.result, { winners: [0], reason: "tally" });
  assert.deepEqual(
    match.seen.sent.map(([route]) => route),
    ["room.snapshot", "room.snapshot", "room.snapshot", "room.frames"],
  );
});

test("a snapshot that cannot be restored is an error, and the pages take its place", async (t) => {
  const match = scriptedMatch(t);
  for (const _ of upTo(500)) match.store();
  match.server.snapshot = { frame: 400, bytes: Uint8Array.of(1) };
  match.view();
  await match.catchUp();
  assert.deepEqual([match.seen.steps, match.runner.state], [upTo(500), match.stateAt()]);
  assert.deepEqual(
    match.seen.errors.map((error) => (error as Error).name),
    ["SyntaxError"],
  );
});

for (const [fault, rules, checksum] of [
  ["has a wrong checksum", tally, new Uint8Array(32)],
  ["is saved to other bytes", { ...tally, restore: (bytes) => ({ ...tally.restore(bytes), hash: 0 }) }, undefined],
] satisfies [string, FrameRules<Tally, TallyInput>, unknown][]) {
  test(`a snapshot that ${fault} is an error, and the pages take its place`, async (t) => {
    const match = scriptedMatch(t, rules);
    for (const _ of upTo(500)) match.store();
    match.keepSnapshot(400);
    match.server.snapshot.checksum = checksum;
    match.view();
    await match.catchUp();
    assert.deepEqual([match.seen.steps, match.runner.state], [upTo(500), match.stateAt()]);
    assert.deepEqual(
      match.seen.errors.map((error) => (error as ParlorError).code),
      ["bad_snapshot"],
    );
  });
}

test("a refused page is asked for again after a pause, and a lasting refusal is reported once", async (t) => {
  const match = scriptedMatch(t, tallyWithoutSnapshots);
  for (const _ of upTo(10)) match.store();
  match.server.refusals.push("unavailable", "internal", "internal");
  match.view();
  for (const _ of upTo(3)) await match.play();
  assert.deepEqual([match.sentTo("room.frames").length, match.seen.errors], [1, []]);
  await match.runRetry();
  for (const _ of upTo(3)) await match.play();
  assert.deepEqual([match.sentTo("room.frames").length, match.seen.errors.length], [2, 1]);
  await match.catchUp();
  assert.deepEqual([match.sentTo("room.frames").length, match.seen.errors.length], [4, 1]);
  assert.deepEqual(match.runner.state, match.stateAt());
});

test("an empty page is asked for again after a pause", async (t) => {
  const match = scriptedMatch(t, tallyWithoutSnapshots);
  match.push("view", { ...match.room, tick: 10 });
  for (const _ of upTo(20)) {
    match.draw();
    await match.answer();
  }
  assert.equal(match.sentTo("room.frames").length, 1);
  for (const _ of upTo(10)) match.store();
  await match.catchUp();
  assert.deepEqual([match.sentTo("room.frames").length, match.seen.steps, match.seen.errors], [2, upTo(10), []]);
});

test("a last frame that only the ending patch names is fetched", async (t) => {
  const match = scriptedMatch(t);
  for (const _ of upTo(3)) await match.play();
  match.store([[1, { winners: [1] }]]);
  match.push("patch", { phase: ["over"], tick: [4] });
  await match.catchUp();
  assert.deepEqual([match.seen.steps, match.runner.result], [upTo(4), RESULT]);
});

test("a start that throws is reported once for each match, also to a runner made during it", async (t) => {
  const error = new Error("no such map");
  const start = t.mock.fn((): Tally => assert.fail(error));
  const rules = { ...tally, start };
  const match = scriptedMatch(t, rules);
  await match.play();
  match.view();
  await settle();
  assert.deepEqual([start.mock.callCount(), match.seen.errors, match.runner.state], [1, [error], null]);
  match.push("patch", { match: [2] });
  const lateErrors: unknown[] = [];
  new FrameRunner(match.client, rules).on("error", (thrown) => lateErrors.push(thrown));
  await settle();
  assert.deepEqual([match.seen.errors, lateErrors], [[error, error], [error]]);
});

/** Rules that change the options that they were given. */
const countdown: FrameRules<Tally, TallyInput> = {
  ...tallyWithoutSnapshots,
  step({ setup }) {
    (setup.options as { lives: number[] }).lives.pop();
    return undefined;
  },
};

test("a rematch starts from options that the last match has not changed", async (t) => {
  const match = scriptedMatch(t, countdown, { options: { options: { lives: [1, 2, 3] } } });
  await match.play();
  assert.deepEqual(match.runner.state?.setup.options, { lives: [1, 2] });
  match.push("patch", { match: [2], tick: [0] });
  assert.deepEqual(match.runner.state?.setup.options, { lives: [1, 2, 3] });
});

test("each loop of a replay starts from unchanged options", async () => {
  const page = { frames: [[1, []]], next: null, seed: 1, seats: 2, teams: 0, options: { lives: [1, 2, 3] } };
  const replay = await FrameReplay.open({ call: async () => page } as unknown as Client, "match", countdown);
  const seen = [];
  for (const _ of upTo(2)) {
    for await (const _ of replay) seen.push(structuredClone(replay.state.setup.options));
  }
  assert.deepEqual(seen, [{ lives: [1, 2] }, { lives: [1, 2] }]);
});

test("a checksum is the SHA-256 of the saved state, and is not sent for frames long past", async (t) => {
  const match = scriptedMatch(t);
  for (const _ of upTo(1000)) match.store();
  match.view();
  await match.catchUp();
  await match.answer();
  const expected = [900, 920, 940, 960, 980, 1000].map((frame) => [frame, sha256(tally.save(match.stateAt(frame)))]);
  assert.deepEqual(match.sentTo("room.checksum"), expected);
});

test("a game that cannot save sends its own checksum", async (t) => {
  const match = scriptedMatch(t, { ...tallyWithoutSnapshots, checksum: () => -2 });
  for (const _ of upTo(21)) await match.play();
  assert.deepEqual(match.sentTo("room.checksum"), [[20, Uint8Array.of(254, 255, 255, 255)]]);
});

test("the snapshot that the server wants is sent in pieces, and no other", async (t) => {
  const match = scriptedMatch(t);
  match.push("event", { name: "snapshot_wanted", data: { frame: 40 } });
  for (const _ of upTo(70)) await match.play();
  const bytes = tally.save(match.stateAt(40));
  const pieceAt = (offset: number) => ({ frame: 40, size: 70_000, offset, data: bytes.slice(offset, offset + PIECE) });
  assert.deepEqual(match.sentTo("room.put_snapshot"), [0, PIECE, 2 * PIECE].map(pieceAt));
});

test("the runner stops at the result, and reports it after each whole view until the match is over", async (t) => {
  const match = scriptedMatch(t);
  const finishes: unknown[] = [];
  match.runner.on("finish", (result) => finishes.push(result));
  for (const _ of upTo(19)) await match.play();
  match.server.refusals.push("unavailable");
  await match.play([[0, { winners: [1] }]]);
  await match.runRetry();
  await match.play();
  match.view();
  await match.play();
  match.room.phase = "over";
  match.view();
  await match.answer();
  assert.deepEqual(match.seen.sent, Array(3).fill(["room.report", reportAt(20)]));
  assert.deepEqual([match.runner.frame, finishes, match.seen.errors], [20, [RESULT], []]);
});

test("a rematch starts anew, and ignores the last match's page", async (t) => {
  const match = scriptedMatch(t, tallyWithoutSnapshots);
  let starts = 0;
  match.runner.on("start", () => ++starts);
  for (const _ of upTo(10)) match.store();
  match.view();
  match.draw();
  Object.assign(match.room, { match: 2, view: { ...ROOM.view, seed: 5 } });
  match.push("patch", { match: [2], tick: [0], view: { seed: [5] } });
  await match.answer();
  match.frames.length = 0;
  for (const _ of upTo(3)) await match.play([[0, 77]]);
  assert.deepEqual([starts, match.seen.steps, match.runner.state], [2, upTo(3), match.stateAt()]);
  assert.deepEqual(match.seen.errors, []);
  match.push("left", { room: "den", reason: "kicked" });
  assert.deepEqual([match.runner.state, match.runner.frame], [null, 0]);
});

test("a runner that is made during a match catches up, and a closed one rests", async (t) => {
  const match = scriptedMatch(t);
  for (const _ of upTo(5)) await match.play();
  match.runner.close();
  const late = new FrameRunner(match.client, tally);
  const starts: Tally[] = [];
  late.on("start", (state) => starts.push({ ...state }));
  do late.update(match.time.now);
  while (await match.answer());
  assert.deepEqual([starts, late.state], [[match.stateAt(0)], match.stateAt()]);
  await match.play();
  assert.deepEqual(match.seen.steps, upTo(5));
});

test("inputs of a wrong type are skipped, and rules that throw lose only the rest of that frame", async (t) => {
  const given: unknown[] = [];
  const match = scriptedMatch(t, {
    ...tally,
    step(_, { inputs }) {
      for (const { data } of inputs) given.push(data === 13 ? assert.fail("unlucky") : data);
      return undefined;
    },
  });
  const poisoned = JSON.parse('{"__proto__": {"winners": [1]}}');
  await match.play([null, "1", 1.5, [], poisoned, Uint8Array.of(1), 2n ** 63n, 1].map((data) => [1, data]));
  await match.play([2, 13, 3].map((data) => [1, data]));
  await match.play([[1, 4]]);
  assert.deepEqual([given, match.seen.steps, match.seen.errors.length], [[1, 2, 4], upTo(3), 1]);
  assert.equal(match.client.status.state, "online");
});

test("inputs and unreliable data are sent, and a divergence is passed on", async (t) => {
  const { client, runner, push, answer, seen } = scriptedMatch(t);
  const divergences: unknown[] = [];
  runner.on("divergence", (divergence) => divergences.push(divergence));
  push("event", { name: "divergence", data: { frame: 20, seats: [1] } });
  assert.ok(runner.send(7) && client.sendUnreliable("all") && client.sendUnreliable("one", 0));
  await answer();
  assert.deepEqual(divergences, [{ frame: 20, seats: [1] }]);
  assert.deepEqual(seen.sent, [
    ["room.input", 7],
    ["room.send_unreliable", { data: "all" }],
    ["room.send_unreliable", { data: "one", seat: 0 }],
  ]);
});

test("no input is sent while the match waits for a seat to load", async (t) => {
  const match = scriptedMatch(t, tally, { view: { ...ROOM.view, loading: [1] } });
  assert.equal(match.runner.send(1), false);
  await match.play();
  assert.equal(match.runner.send(1), true);
});

test("rules without isInput, and a result without winners, get an error", async (t) => {
  const match = scriptedMatch(t, { ...tally, step: () => ({ winner: 0 }) as never });
  assert.throws(() => new FrameRunner(match.client, { ...tally, isInput: undefined as never }), /need isInput/);
  await match.play();
  await match.catchUp();
  assert.match(String(match.seen.errors[0]), /a result needs winners/);
  assert.equal(match.runner.result, null);
});
