// What a client that is written by hand meets before and around its first messages.

import assert from "node:assert/strict";
import { once } from "node:events";
import { connect } from "node:net";
import { buffer, text } from "node:stream/consumers";
import { boundedTest as test } from "./support/needs.js";
import { serve } from "./support/parlor.js";
import { Peer } from "./support/peer.js";

test("half of a surrogate pair in JSON fails its call, and the link lives", async (t) => {
  const peer = new Peer(t, connect((await serve(t)).ports.tcp, "127.0.0.1"));
  await peer.greet();
  await peer.call("auth.guest");
  await peer.call("room.create", { game: "gomoku" });
  await assert.rejects(peer.call("room.chat", { text: "well played \ud83c" }), /bad_argument/);
  await assert.rejects(peer.call("save.put", { slot: "a", data: { "\udf89": 1 } }), /bad_argument/);
  await peer.call("room.chat", { text: "well played 🎉" });
});

test("a link whose encoding is not known yet gets no bye at shutdown", async (t) => {
  const server = await serve(t, "--threads", "1");
  const early = connect(server.ports.tcp, "127.0.0.1");
  await once(early, "connect");
  await new Peer(t, connect(server.ports.tcp, "127.0.0.1")).greet();
  const [received] = await Promise.all([buffer(early), server.end("SIGTERM")]);
  assert.equal(received.length, 0);
});

test("a WebSocket of another version is told the one that is served", async (t) => {
  const socket = connect((await serve(t)).port, "127.0.0.1");
  const headers = ["Host: a", "Connection: Upgrade", "Upgrade: websocket", "Sec-WebSocket-Version: 8"];
  socket.write(`GET /ws HTTP/1.1\r\n${headers.join("\r\n")}\r\nSec-WebSocket-Key: dGhlIHNhbXBsZSBub25jZQ==\r\n\r\n`);
  assert.match(await text(socket), /^HTTP\/1\.1 400 .*\r\nSec-WebSocket-Version: 13\r\n/s);
});
