// What the real server cannot be made to do on demand. tests/e2e covers the rest against it.

import assert from "node:assert/strict";
import { test } from "node:test";
import { scriptedClient, WELCOME } from "./scripted-client.js";

test("retries double up to a ceiling, with jitter, and start over after a welcome", (t) => {
  const { socket, retry } = scriptedClient(t);
  const fail = () => {
    socket().fire("close");
    return retry();
  };
  const random = t.mock.method(Math, "random", () => 0);
  assert.deepEqual(Array.from({ length: 7 }, fail), [100, 200, 400, 800, 1600, 2500, 2500]);

  socket().receive([0, WELCOME]);
  random.mock.mockImplementation(() => 0.5);
  assert.equal(fail(), 150);
});

for (const code of ["replaced", "kicked", "banned", "unsupported_protocol"]) {
  test(`there is no retry after the bye ${code}`, (t) => {
    const { client, socket, timers } = scriptedClient(t);
    socket().receive([4, code, "why"]);
    socket().fire("close");
    assert.deepEqual(client.status, { state: "closed", code, message: "why" });
    assert.equal(timers.size, 0);
  });
}

for (const code of ["server_full", "too_many_connections"]) {
  test(`the bye ${code} is shown, and retried ever more slowly while calls wait`, (t) => {
    const { client, socket, retry } = scriptedClient(t);
    t.mock.method(Math, "random", () => 0);
    client.call("room.list", {});
    const refuse = () => {
      socket().receive([4, code, "why"]);
      assert.deepEqual(client.status, { state: "reconnecting", code, message: "why" });
      return retry();
    };
    assert.deepEqual(Array.from({ length: 3 }, refuse), [100, 200, 400]);
    socket().receive([0, WELCOME]);
    assert.deepEqual(socket().sent, [[1, 1, "room.list", {}]]);
  });
}

test("a call that the server could not decode is not sent again", async (t) => {
  const { client, socket, retry } = scriptedClient(t);
  socket().receive([0, WELCOME]);
  const call = client.call("room.list", {});
  socket().receive([4, "malformed", "why"]);
  await assert.rejects(call, { code: "malformed" });

  retry();
  socket().receive([0, WELCOME]);
  assert.equal(client.status.state, "online");
  assert.deepEqual(socket().sent, []);
});

test("events are delivered once, acknowledged, and named in the next hello", (t) => {
  const { client, socket, retry } = scriptedClient(t);
  const delivered: unknown[] = [];
  client.on("event", ({ data }) => delivered.push(data));
  socket().receive([0, WELCOME]);
  const seqs = Array.from({ length: 33 }, (_, index) => index + 1);
  for (const seq of [...seqs, 33]) socket().receive([2, seq, "event", { name: "dealt", data: seq }]);
  assert.deepEqual(delivered, seqs);
  assert.deepEqual(socket().sent, [[3, 32, 0]]);

  socket().fire("close");
  retry();
  socket().fire("open");
  assert.deepEqual(socket().sent, [[0, { protocol: 1, patches: "compact", resume: "token", seen: 33 }]]);
});

test("a replayed reply waits for the view that follows it", async (t) => {
  const { client, socket, retry } = scriptedClient(t);
  socket().receive([0, WELCOME]);
  const roomOnReturn = client.call("room.join", { room: "den" }).then(() => client.room);
  socket().fire("close");
  retry();

  socket().receive([0, { ...WELCOME, room: "den" }]);
  socket().receive([1, 1, 1, null, { room: "den", seat: 0 }]);
  await new Promise(setImmediate);
  socket().receive([2, 0, "view", { room: "den" }]);
  assert.deepEqual(await roomOnReturn, { room: "den" });
});

test("a listener that throws is reported, and costs other listeners nothing", (t) => {
  const { client, socket } = scriptedClient(t);
  const deferred = t.mock.method(globalThis, "queueMicrotask", (_task: () => void) => {});
  const states: string[] = [];
  client.on("status", () => assert.fail("a bug in the game"));
  client.on("status", ({ state }) => states.push(state));
  socket().receive([0, WELCOME]);
  deferred.mock.restore();

  assert.deepEqual(states, ["online"]);
  assert.throws(() => deferred.mock.calls[0]?.arguments[0]?.(), /a bug in the game/);
});

test("a frame that cannot be decoded drops the link", (t) => {
  const { client, socket } = scriptedClient(t);
  socket().fire("message", new Uint8Array([9, 0, 0, 0, 1]).buffer);
  assert.equal(client.status.state, "reconnecting");
});

test("a ping measures the round trip, and is not sent while offline", (t) => {
  const { client, socket, time } = scriptedClient(t);
  const measured: number[] = [];
  client.on("roundTrip", (ms) => measured.push(ms));
  client.ping();
  socket().receive([0, WELCOME]);
  time.now = 1000;
  client.ping();
  assert.deepEqual(socket().sent, [[3, 0, 1000]]);
  time.now = 1150;
  socket().receive([3, 1000, 77]);
  assert.deepEqual(measured, [150]);
});

test("a turn clock stands still from a pause until the next time, or the next room", (t) => {
  const { client, socket, time } = scriptedClient(t);
  const push = (topic: string, data: unknown) => socket().receive([2, 0, topic, data]);
  const leftAfter = (ms: number) => {
    time.now += ms;
    return client.timeLeft(0);
  };
  const room = { room: "one", turn_ms: 30_000, clocks: [30_000] };
  socket().receive([0, WELCOME]);
  push("time", 5000);
  push("paused", 5000);
  push("view", room);
  assert.equal(leftAfter(8000), 25_000);
  push("time", 5000);
  assert.equal(leftAfter(1000), 24_000);

  push("paused", 6000);
  push("left", { room: "one", reason: "left" });
  push("view", { ...room, room: "two" });
  assert.ok(Number(leftAfter(0)) > Number(leftAfter(1000)));
});
