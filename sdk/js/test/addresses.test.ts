// Several addresses, on a clock that the test moves. tests/process/failover.test.ts uses real servers.

import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { scriptedClient, WELCOME } from "./scripted-client.js";

const [A, B, C] = ["ws://a/ws", "ws://b/ws", "ws://c/ws"] as const;
const NODES = [A, B, C];

function onlineAtFirst(t: TestContext, random = 0) {
  const dice = t.mock.method(Math, "random", () => 0);
  const script = scriptedClient(t, NODES);
  dice.mock.mockImplementation(() => random);
  script.socket().receive([0, WELCOME]);
  return script;
}

test("a client starts at a random address", (t) => {
  const random = t.mock.method(Math, "random", () => 0);
  const starts = [0, 0.5, 0.99].map((value) => {
    random.mock.mockImplementation(() => value);
    return scriptedClient(t, NODES).socket().url;
  });
  assert.deepEqual(starts, NODES);
});

test("an empty list, or a bad address anywhere in it, is refused at once", (t) => {
  for (const urls of [[], [A, "b:7420"], [A, "ws://b:port/ws"]])
    assert.throws(() => scriptedClient(t, urls), TypeError);
});

for (const code of ["disconnected", "shutdown", "server_full", "unavailable"]) {
  test(`after ${code} the token goes to the next address at once, with a pause after each round`, (t) => {
    const { socket, retry } = onlineAtFirst(t);
    const tries = Array.from({ length: 4 }, () => {
      if (code === "disconnected") socket().fire("close");
      else socket().receive([4, code, "why"]);
      const pause = retry();
      socket().fire("open");
      assert.deepEqual(socket().sent, [[0, { protocol: 1, patches: "compact", resume: "token", seen: 0 }]]);
      return `${pause} ${socket().url}`;
    });
    assert.deepEqual(tries, [`0 ${B}`, `0 ${C}`, `100 ${A}`, `0 ${B}`]);
  });
}

test("nodes that welcome a client and drop it are not dialled without a pause", (t) => {
  const { socket, retry } = onlineAtFirst(t);
  const pauses = Array.from({ length: 6 }, () => {
    socket().receive([0, WELCOME]);
    socket().fire("close");
    return retry();
  });
  assert.deepEqual(pauses, [0, 0, 100, 0, 0, 100]);
});

for (const death of ["closes its links", "falls silent"]) {
  test(`a client is back within 5 s when a node ${death}, and the others need 3 s`, (t) => {
    for (let random = 0; random < 1; random += 0.05) {
      const { client, socket, wait, time } = onlineAtFirst(t, random);
      if (death === "closes its links") socket().fire("close");
      do {
        wait();
        if (socket().url !== A) socket().receive(time.now < 3000 ? [4, "unavailable", "why"] : [0, WELCOME]);
      } while (socket().url === A || client.status.state !== "online");
      assert.ok(time.now >= 3000 && time.now <= 4200, `back after ${time.now} ms`);
    }
  });
}

test("a hello may wait for its welcome longer than a connection may take", (t) => {
  const { client, socket, wait, time } = scriptedClient(t, NODES);
  wait();
  assert.deepEqual([time.now, client.status.state], [1000, "reconnecting"]);
  wait();
  socket().fire("open");
  wait();
  assert.equal(time.now, 5000);
});

test("a slow network gets more time to connect, and a long outage longer pauses", (t) => {
  const { socket, wait, timers, time } = onlineAtFirst(t);
  const delays = () => [...timers.values()].map(({ delay }) => delay);
  let pause = 0;
  while (time.now < 60_000) {
    socket().fire("close");
    pause = Math.max(pause, ...delays());
    wait();
  }
  assert.deepEqual([pause, ...delays()], [2500, 10_000]);
});

test("pongs keep a link, and links that keep timing out get longer for theirs", (t) => {
  const { client, socket, wait, time } = onlineAtFirst(t);
  const untilDropped = () => {
    const start = time.now;
    while (client.status.state === "online") wait();
    wait();
    socket().receive([0, WELCOME]);
    return time.now - start;
  };
  assert.deepEqual([untilDropped(), untilDropped()], [4000, 6000]);
  for (let ping = 0; ping < 20; ping++) {
    wait();
    socket().receive([3, time.now, 0]);
    assert.equal(client.status.state, "online");
  }
  assert.deepEqual([untilDropped(), untilDropped()], [10_000, 4000]);
});

test("a stored token is found whatever the order of the addresses", (t) => {
  const items = new Map<string, string>();
  const storage = { getItem: (key: string) => items.get(key) ?? null, setItem: items.set.bind(items) };
  scriptedClient(t, NODES, { storage }).socket().receive([0, WELCOME]);
  const { socket } = scriptedClient(t, [C, A, B], { storage });
  socket().fire("open");
  assert.deepEqual(socket().sent, [[0, { protocol: 1, patches: "compact", resume: "token" }]]);
});
