import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { networkInterfaces } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { encode } from "@msgpack/msgpack";
import { Client } from "@parlor/client";
import WebSocket from "ws";
import { connect, movesSeenBy, record, signIn, startMatch } from "./support/clients.js";
import { FaultyNetwork } from "./support/faulty-network.js";
import { REPOSITORY } from "./support/process.js";
import { startServer } from "./support/server.js";
import { until } from "./support/until.js";

test("the README's example prints what it says, from the built package", async (t) => {
  const { port } = await startServer(t);
  const readme = await readFile(join(REPOSITORY, "sdk/js/README.md"), "utf8");
  const example = readme.match(/```js\n(.*?)```/s)?.[1]?.replaceAll("7420", String(port)) ?? "";

  const { stdout } = await promisify(execFile)(process.execPath, ["--input-type=module", "--eval", example], {
    cwd: REPOSITORY,
    env: {},
  });
  assert.equal(stdout, "[ [ 7, 7 ] ]\noccupied\n");
});

test("calls made before the link is up run in order", async (t) => {
  const client = connect(t, await startServer(t));
  const sessions = record(client, "newSession");
  const [, created] = await Promise.all([
    client.call("auth.guest", { name: "Ada" }),
    client.call("room.create", { game: "gomoku", room: "den" }),
  ]);
  assert.deepEqual(created, { room: "den", seat: 0 });
  assert.equal(client.room?.seats[0]?.name, "Ada");
  assert.equal(sessions.length, 1);
});

test("patches keep each copy equal to the server's view, and leave older copies alone", async (t) => {
  const server = await startServer(t);
  const ada = await signIn(t, server, "Ada");
  const lin = await signIn(t, server, "Lin");
  const watcher = await signIn(t, server, "Kai");
  const room = await startMatch(ada, lin);
  const atStart = ada.room;
  const copyOfStart = structuredClone(atStart);

  const steps = [
    () => ada.act({ do: "place", x: 7, y: 7 }),
    () => watcher.call("room.join", { room, watch: true }),
    () => lin.act({ do: "place", x: 0, y: 14 }),
    () => ada.act({ do: "resign" }),
    () => ada.call("room.ready", {}),
    () => lin.call("room.ready", {}),
    () => lin.call("room.leave", {}),
  ];
  for (const step of steps) {
    await step();
    for (const client of [ada, lin, watcher].filter((each) => each.room)) {
      const served = await client.call("room.view", {});
      assert.deepEqual(client.room, served);
    }
  }
  assert.equal(lin.room, null);
  assert.deepEqual(atStart, copyOfStart);
});

test("a command meant for an earlier match is refused as stale", async (t) => {
  const server = await startServer(t);
  const ada = await signIn(t, server, "Ada");
  const lin = await signIn(t, server, "Lin");
  await startMatch(ada, lin);
  await ada.act({ do: "resign" });
  await ada.call("room.ready", {});

  const rematch = lin.call("room.ready", {});
  await assert.rejects(lin.act({ do: "place", x: 7, y: 7 }), { name: "ParlorError", code: "stale" });
  await rematch;
  assert.deepEqual(movesSeenBy(lin), []);
});

test("relayed data arrives unchanged, with bytes and keys such as __proto__", async (t) => {
  const server = await startServer(t);
  const ada = await signIn(t, server, "Ada");
  const lin = await signIn(t, server, "Lin");
  const { room } = await ada.call("room.create", { game: "relay" });
  await lin.call("room.join", { room });
  const relayed = record(lin, "relay");

  const data = [
    JSON.parse('{"__proto__": {"polluted": true}, "constructor": "五子棋"}'),
    new Uint8Array([0, 255]),
    0.5,
  ];
  assert.equal(ada.notify("room.send_others", data), true);
  await until(() => relayed.length > 0);
  assert.deepEqual(relayed, [{ seat: 0, data }]);
});

test("unreliable data reaches the others, or one seat", async (t) => {
  const server = await startServer(t);
  const ada = await signIn(t, server, "Ada");
  const lin = await signIn(t, server, "Lin");
  const kim = await signIn(t, server, "Kim");
  const { room } = await ada.call("room.create", { game: "relay" });
  for (const client of [lin, kim]) await client.call("room.join", { room });
  const [toAda, toLin, toKim] = [record(ada, "relay"), record(lin, "relay"), record(kim, "relay")];

  // A WebSocket loses nothing and keeps the order, so a last message shows that no other is on its way.
  assert.ok(ada.sendUnreliable("one", 1) && ada.sendUnreliable("all"));
  await until(() => toLin.length >= 2 && toKim.length >= 1);
  assert.ok(lin.sendUnreliable("back", 0));
  await until(() => toAda.length >= 1);
  const all = { seat: 0, data: "all" };
  assert.deepEqual([toAda, toLin, toKim], [[{ seat: 1, data: "back" }], [{ seat: 0, data: "one" }, all], [all]]);
});

test("a refused notify is an error event", async (t) => {
  const client = await signIn(t, await startServer(t), "Ada");
  const errors = record(client, "error");
  client.notify("room.send", "anyone there?");
  assert.equal((await until(() => errors[0])).code, "not_in_room");
});

test("a request above max_request is refused without costing the link", async (t) => {
  const limit = 1024;
  const network = await FaultyNetwork.to(t, await startServer(t, { "link.max_request_bytes": limit }));
  const client = connect(t, network);
  const callOfSize = (size: number) => {
    const overhead = encode([1, 1, "room.list", { padding: "x".repeat(limit) }]).length - limit;
    const args = { game: undefined, padding: "x".repeat(size - overhead) };
    return client.call("room.list", args);
  };

  // This one is queued before the welcome has told the limit.
  await assert.rejects(callOfSize(limit + 1), { code: "too_large" });
  assert.deepEqual((await callOfSize(limit - 1)).rooms, []);
  assert.deepEqual((await callOfSize(limit)).rooms, []);
  await assert.rejects(callOfSize(limit + 1), { code: "too_large" });
  assert.throws(() => client.notify("room.send", "x".repeat(limit)), { code: "too_large" });
  await client.call("room.list", {});
  assert.equal(network.links, 1);
});

test("a client connects by name, and by literal over IPv4 and IPv6", async (t) => {
  const { port } = await startServer(t);
  const hasIPv6 = Object.values(networkInterfaces()).some((each) => each?.some(({ address }) => address === "::1"));
  for (const host of ["localhost", "127.0.0.1", ...(hasIPv6 ? ["[::1]"] : [])]) {
    const client = new Client(`ws://${host}:${port}/ws`, { WebSocket });
    t.after(() => client.close());
    assert.equal((await client.call("auth.guest", { name: host })).name, host);
  }
});
