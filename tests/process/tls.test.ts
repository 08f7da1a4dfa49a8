import assert from "node:assert/strict";
import { createPrivateKey, randomBytes } from "node:crypto";
import { once } from "node:events";
import { copyFileSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { Agent, get } from "node:https";
import { connect as connectPlainly } from "node:net";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { type ConnectionOptions, connect, type TLSSocket } from "node:tls";
import WebSocket from "ws";
import { pathOf, pem, presenting, signInSecurely, tlsFlags } from "../e2e/support/certificates.js";
import { movesSeenBy, record, startMatch } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { metricsOf } from "./support/metrics.js";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, type Server, serve } from "./support/parlor.js";
import { frame, HELLO, Peer } from "./support/peer.js";
import { scratchFolder } from "./support/scratch.js";

async function secure(port: number, options: ConnectionOptions = {}): Promise<TLSSocket> {
  const socket = connect({ host: "127.0.0.1", port, ca: pem("root"), ...options });
  await once(socket, "secureConnect");
  return socket;
}

async function nameShownAt(port: number): Promise<string> {
  const socket = await secure(port);
  const name = socket.getPeerCertificate().subject.CN;
  socket.destroy();
  return String(name);
}

async function guest(t: TestContext, server: Server, options?: ConnectionOptions) {
  const peer = new Peer(t, await secure(server.ports.tcp, options));
  const { session } = await peer.greet();
  await peer.call("auth.guest");
  return Object.assign(peer, { session });
}

/** Files that the test can change under a server. They start as the certificate `good`. */
function ownPair(t: TestContext) {
  const folder = scratchFolder(t);
  const [certificate, key] = [join(folder, "chain.pem"), join(folder, "key.pem")];
  copyFileSync(pathOf("good.pem"), certificate);
  copyFileSync(pathOf("good.key"), key);
  return { certificate, key, flags: tlsFlags(certificate, key) };
}

test("the http and tcp ports speak TLS 1.2 and 1.3 and nothing older, and the admin port stays plain", async (t) => {
  const server = await serve(t, ...presenting("good"));
  for (const version of ["TLSv1.2", "TLSv1.3"] as const) {
    const { socket } = await guest(t, server, { minVersion: version, maxVersion: version });
    assert.equal((socket as TLSSocket).getProtocol(), version);
  }
  const old = { minVersion: "TLSv1", maxVersion: "TLSv1.1", ciphers: "DEFAULT:@SECLEVEL=0" } as const;
  for (const port of [server.port, server.ports.tcp]) {
    await assert.rejects(secure(port, old), { code: "ERR_SSL_TLSV1_ALERT_PROTOCOL_VERSION" });
  }

  const [page] = await once(get(`https://127.0.0.1:${server.port}/`, { ca: pem("root") }), "response");
  assert.match(await text(page), /<\/html>\s*$/);
  assert.equal((await fetch(`http://127.0.0.1:${server.ports.admin}/healthz`)).status, 200);
});

for (const version of ["TLSv1.2", "TLSv1.3"] as const) {
  test(`a ${version} session is resumed over TCP and over WebSocket, and the metrics count it`, async (t) => {
    const server = await serve(t, "--threads", "3", ...presenting("good"));
    const tickets: Buffer[] = [];
    for (let link = 0; link < 4; link++) {
      const options = { ca: pem("root"), maxVersion: version, session: tickets.at(-1) };
      const socket = connect({ host: "127.0.0.1", port: server.ports.tcp, ...options });
      socket.on("session", (ticket) => tickets.push(ticket));
      await new Peer(t, socket).greet();
      assert.equal(socket.isSessionReused(), link > 0);
    }
    // TLS 1.3 uses a ticket only once, so each link must get a new one.
    if (version === "TLSv1.3") assert.equal(tickets.length, 4);

    const agent = new Agent({ ca: pem("root"), maxVersion: version });
    for (let link = 0; link < 4; link++) {
      const socket = new WebSocket(`wss://127.0.0.1:${server.port}/ws`, { agent });
      t.after(() => socket.terminate());
      const [response] = await once(socket, "upgrade");
      assert.equal(response.socket.isSessionReused(), link > 0);
    }

    const metrics = await metricsOf(server);
    const counts = ["full", "resumed", "refused"].map(
      (kind) => metrics[`parlor_tls_handshakes_total{result="${kind}"}`],
    );
    assert.deepEqual(counts, [2, 6, 0]);
  });
}

test("a match goes on while the certificate is broken in several ways and then renewed", async (t) => {
  const { certificate, key, flags } = ownPair(t);
  const server = await serve(t, "--threads", "3", ...flags);
  const players = await Promise.all([signInSecurely(t, server, "Ada"), signInSecurely(t, server, "Lin")]);
  await startMatch(...players);
  const statuses = players.map((player) => record(player, "status"));
  let moves = 0;
  const goesOnWith = async (name: string) => {
    // Enough links to reach each loop.
    for (const port of [server.port, server.ports.tcp].flatMap((port) => [port, port, port])) {
      assert.equal(await nameShownAt(port), name);
    }
    await players[moves % 2]?.act({ do: "place", x: moves++, y: 0 });
  };

  const breakages = [
    () => writeFileSync(certificate, pem("good").slice(0, -300)),
    () => rmSync(certificate),
    () => copyFileSync(pathOf("renewed.pem"), certificate),
  ];
  for (const breakFiles of breakages) {
    server.stdout = "";
    breakFiles();
    await server.prints(/(warning|error) .*(chain|key)\.pem/);
    await goesOnWith("good");
  }

  // As certbot does it: a link comes to point at another file.
  symlinkSync(pathOf("renewed.key"), `${key}.new`);
  renameSync(`${key}.new`, key);
  await until(async () => (await nameShownAt(server.port)) === "renewed");
  await goesOnWith("renewed");
  await until(() => players.every((player) => movesSeenBy(player).length === 4));
  assert.deepEqual(statuses, [[], []]);
});

test("files that cannot serve are an error at the start, which names the cause", async (t) => {
  const folder = scratchFolder(t);
  const file = (name: string, content: string) => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
  const [certificate, key] = [pathOf("good.pem"), pathOf("good.key")];
  const locked = createPrivateKey(readFileSync(key))
    .export({ type: "pkcs8", format: "pem", cipher: "aes-128-cbc", passphrase: "sesame" })
    .toString();
  const mistakes: [flags: string[], cause: RegExp][] = [
    [["--set", `tls.certificate=${certificate}`], /tls\.key/],
    [["--set", `tls.key=${key}`], /tls\.certificate/],
    [tlsFlags(join(folder, "absent.pem"), key), /absent\.pem/],
    [tlsFlags(certificate, join(folder, "absent.key")), /absent\.key/],
    [tlsFlags(file("empty.pem", ""), key), /empty\.pem/],
    [tlsFlags(file("half.pem", pem("good").slice(0, -300)), key), /half\.pem/],
    [tlsFlags(file("reversed.pem", pem("intermediate") + pem("good")), key), /reversed\.pem: the chain .* order/],
    [tlsFlags(file("rsa.pem", pem("root") + pem("renewed")), pathOf("renewed.key")), /rsa\.pem: the chain .* order/],
    [tlsFlags(key, certificate), /good\.key/],
    [tlsFlags(certificate, file("locked.key", locked)), /locked\.key/],
    [tlsFlags(certificate, pathOf("renewed.key")), /renewed\.key/],
    [tlsFlags(pathOf("renewed.pem"), pathOf("root.key")), /root\.key/],
  ];
  for (const [flags, cause] of mistakes) assert.match(await errorOf(t, "serve", "--any-ports", ...flags), cause);
});

test("one file can hold the key and the chain, as Notepad saves it", async (t) => {
  const { certificate } = ownPair(t);
  writeFileSync(certificate, `\ufeff${pem("good")}\n${readFileSync(pathOf("good.key"))}\n`.replaceAll("\n", "\r\n"));
  assert.equal(await nameShownAt((await serve(t, ...tlsFlags(certificate, certificate))).port), "good");
});

test("a plain client on a TLS port is served nothing, and is closed at once", async (t) => {
  const server = await serve(t, ...presenting("good"), "--set", "link.hello_timeout_ms=600000");
  const attempts: [number, Buffer | string][] = [
    [server.ports.tcp, frame(HELLO)],
    [server.port, "GET / HTTP/1.1\r\nHost: localhost\r\n\r\n"],
  ];
  for (const [port, request] of attempts) {
    const { socket } = new Peer(t, connectPlainly(port, "127.0.0.1"));
    let answer = "";
    socket.on("data", (chunk) => (answer += chunk)).write(request);
    await until(() => socket.closed);
    assert.doesNotMatch(answer, /session|200 OK/);
  }
  await guest(t, server);
});

test("a handshake that never starts, stops halfway or only trickles is ended, and holds up nobody", async (t) => {
  const server = await serve(t, "--threads", "1", ...presenting("good"), "--set", "link.hello_timeout_ms=1500");
  const startOfLongRecord = Buffer.from("1603013000" + "01002ffc0303", "hex");
  const stalled = [server.port, server.ports.tcp].flatMap((port) => {
    const open = () => new Peer(t, connectPlainly(port, "127.0.0.1")).socket;
    const [silent, halfway, trickling] = [open(), open(), open()];
    halfway.write(startOfLongRecord);
    trickling.write(startOfLongRecord);
    const trickle = setInterval(() => trickling.write("\0"), 100);
    trickling.on("close", () => clearInterval(trickle));
    return [silent, halfway, trickling];
  });
  await guest(t, server);
  await until(() => stalled.every((socket) => socket.closed));
});

test("a megabyte passes each way, intact and in order, over TCP and over WebSocket", async (t) => {
  const server = await serve(t, ...presenting("good"));
  const texts = Array.from({ length: 40 }, (_, index) => randomBytes(index * 700).toString("hex"));
  const relayed = texts.map((data) => [0, data]);

  const peer = await guest(t, server);
  await peer.call("room.create", { game: "relay" });
  for (const data of texts) await peer.send([2, "room.send", data]);
  await until(() => peer.pushed("relay").length === texts.length);
  assert.deepEqual(peer.pushed("relay"), relayed);

  const client = await signInSecurely(t, server, "Ada");
  await client.call("room.create", { game: "relay" });
  const heard = record(client, "relay");
  for (const data of texts) client.notify("room.send", data);
  await until(() => heard.length === texts.length);
  assert.deepEqual(heard.map(Object.values), relayed);
});

/** Sends more to a paused reader than the sockets between them can hold, and gives what it sent. */
async function floodPausedReader(t: TestContext, maxOutputBytes: number) {
  const limit = `link.max_output_bytes=${maxOutputBytes}`;
  const server = await serve(t, ...presenting("good"), "--unthrottled", "127.0.0.1/32", "--set", limit);
  const [sender, reader] = [await guest(t, server), await guest(t, server)];
  await sender.call("room.create", { game: "relay", room: "den" });
  await reader.call("room.join", { room: "den" });
  reader.socket.pause();
  const texts = Array.from({ length: 300 }, (_, index) => `${index} `.padEnd(50_000, `${index}`));
  for (const data of texts) await sender.send([2, "room.send_others", data]);
  await sender.call("room.view");
  reader.socket.resume();
  return { server, reader, sent: texts.map((data) => [0, data]) };
}

test("a reader that pauses gets every byte when it goes on", async (t) => {
  const { reader, sent } = await floodPausedReader(t, 1 << 26);
  await reader.call("room.view");
  assert.deepEqual(reader.pushed("relay"), sent);
});

test("a reader that falls too far behind gets whole frames and then its bye", async (t) => {
  const { reader, sent } = await floodPausedReader(t, 1 << 18);
  await reader.ended;
  assert.deepEqual(reader.messages.at(-1)?.slice(0, 2), [4, "slow_reader"]);
  assert.deepEqual(reader.pushed("relay"), sent.slice(0, reader.pushed("relay").length));
});

test("a link that resumes moves to its session's loop with its TLS, and with calls sent behind the hello", async (t) => {
  const server = await serve(t, "--threads", "3", ...presenting("good"));
  const first = await guest(t, server);
  await first.call("room.create", { game: "relay", room: "den" });
  const data = "x".repeat(40_000);
  for (let link = 0; link < 9; link++) {
    const peer = new Peer(t, await secure(server.ports.tcp));
    const hello = frame([0, { protocol: 1, resume: first.session }]);
    peer.socket.write(Buffer.concat([hello, frame([2, "room.send", data]), frame([2, "room.send", link])]));
    await until(() => peer.pushed("relay").length === 2);
    assert.deepEqual(peer.pushed("relay").flat(), [0, data, 0, link]);
    if (link % 2 === 0) peer.socket.destroy();
  }
});

test("a server that stops says goodbye over TLS", async (t) => {
  const server = await serve(t, ...presenting("good"));
  const peer = await guest(t, server);
  assert.equal(await server.end("SIGTERM"), 0);
  await peer.ended;
  assert.deepEqual(peer.messages.at(-1)?.slice(0, 2), [4, "shutdown"]);
});
