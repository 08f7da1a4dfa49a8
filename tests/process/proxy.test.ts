// Each address of 127.0.0.0/8 is this machine's, so a test can come from a proxy's address or from a stranger's.

import assert from "node:assert/strict";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { connect, type Socket } from "node:net";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect as connectSecurely } from "node:tls";
import WebSocket, { type ClientOptions } from "ws";
import { pem, presenting } from "../e2e/support/certificates.js";
import { until } from "../e2e/support/until.js";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, type Server, serve } from "./support/parlor.js";
import { frame, HELLO, Peer } from "./support/peer.js";
import { scratchFolder } from "./support/scratch.js";

const PROXY = "127.0.0.2";
const STRANGER = "127.0.0.3";
const OTHER_PROXY = "127.0.0.4";

const V1 = "PROXY TCP4 203.0.113.7 192.0.2.1 4711 7421\r\n";
const IPV4_ENDS = "cb007107 c0000201 1267 1cfd";
const IPV6_ENDS = "20010db8000000000000000000000007 20010db8000000000000000000000001 1267 1cfd";

/** `kind` is the version and command, then the family and transport. Both arguments are in hexadecimal. */
function v2(kind: string, body: string): Buffer {
  const digits = body.replaceAll(" ", "");
  return Buffer.from(
    `0d0a0d0a000d0a515549540a${kind}${(digits.length / 2).toString(16).padStart(4, "0")}${digits}`,
    "hex",
  );
}

function dial(port: number, localAddress: string): Socket {
  return connect({ host: "127.0.0.1", port, localAddress, noDelay: true });
}

/** The address, without its port, that the log gives for the link that `open` makes. */
async function loggedFor(server: Server, open: () => Promise<unknown>): Promise<string | undefined> {
  server.stdout = "";
  await open();
  const [, address] = await until(() => server.stdout.match(/(\S+) connected over/));
  return address?.replace(/^(?:\[(.+)\]|([\d.]+)):\d+$/, "$1$2");
}

/** Gives the status of the answer. */
async function upgrade(t: TestContext, server: Server, options: ClientOptions, scheme = "ws"): Promise<number> {
  const ws = new WebSocket(`${scheme}://127.0.0.1:${server.port}/ws`, options);
  t.after(() => ws.terminate());
  return new Promise((resolve, reject) => {
    ws.on("open", () => resolve(101)).on("error", reject);
    ws.on("unexpected-response", (_, response) => resolve(Number(response.statusCode)));
  });
}

function forwarded(t: TestContext, server: Server, localAddress: string, header?: string | string[]) {
  const headers = (header === undefined ? {} : { "x-forwarded-for": header }) as Record<string, string>;
  return loggedFor(server, () => upgrade(t, server, { localAddress, headers }));
}

test("X-Forwarded-For gives the last address that is no proxy, and only a proxy is believed", async (t) => {
  const server = await serve(t, "--set", `proxy.http=${PROXY}/32,10.0.0.0/8`);
  const cases: [header: string | string[] | undefined, client: string][] = [
    ["203.0.113.7", "203.0.113.7"],
    ["198.51.100.1, 203.0.113.7", "203.0.113.7"],
    ["198.51.100.1,203.0.113.7 ,\t10.1.2.3", "203.0.113.7"],
    [["198.51.100.1", "203.0.113.7"], "203.0.113.7"],
    [["203.0.113.7", "10.1.2.3"], "203.0.113.7"],
    ["anything at all, 2001:db8::7", "2001:db8::7"],
    ["203.0.113.7:4711", "203.0.113.7"],
    ["[2001:db8::7]:4711", "2001:db8::7"],
    ["198.51.100.1, unknown", PROXY],
    ["", PROXY],
    [undefined, PROXY],
  ];
  for (const [header, client] of cases) assert.equal(await forwarded(t, server, PROXY, header), client, `${header}`);
  assert.equal(await forwarded(t, server, STRANGER, "203.0.113.7"), STRANGER);
  assert.equal(await forwarded(t, await serve(t), "127.0.0.1", "203.0.113.7"), "127.0.0.1");
});

test("each client of a proxy has the limits of its own address", async (t) => {
  const flags = [`proxy.http=${OTHER_PROXY}/32`, `proxy.tcp=${PROXY}/32`, "address.max_connections=1"];
  const server = await serve(t, ...flags.flatMap((flag) => ["--set", flag]));
  const overTcp = async (client: string) => {
    const peer = new Peer(t, dial(server.ports.tcp, PROXY));
    peer.socket.write(Buffer.concat([Buffer.from(V1.replace("203.0.113.7", client)), frame(HELLO)]));
    return until(() => peer.messages[0]);
  };
  const overWebSocket = async (client: string) => {
    const options = { localAddress: OTHER_PROXY, headers: { "x-forwarded-for": client } };
    const ws = new WebSocket(`ws://127.0.0.1:${server.port}/ws`, options);
    t.after(() => ws.terminate());
    ws.on("open", () => ws.send(JSON.stringify(HELLO)));
    return JSON.parse(String((await once(ws, "message"))[0]));
  };
  for (const [network, greet] of [
    ["203.0.113", overTcp],
    ["198.51.100", overWebSocket],
  ] as const) {
    for (const host of [1, 2, 3, 4]) assert.equal((await greet(`${network}.${host}`))[0], 0);
    assert.equal((await greet(`${network}.1`))[1], "too_many_connections");
  }
});

test("a PROXY header of either version gives the address, whole or a byte at a time", async (t) => {
  const server = await serve(t, "--set", `proxy.tcp=${PROXY}/32`);
  const cases: [header: string | Buffer, client: string][] = [
    [V1, "203.0.113.7"],
    ["PROXY TCP6 2001:db8::7 2001:db8::1 4711 7421\r\n", "2001:db8::7"],
    ["PROXY UNKNOWN\r\n", PROXY],
    [v2("2111", IPV4_ENDS), "203.0.113.7"],
    [v2("2121", IPV6_ENDS), "2001:db8::7"],
    [v2("2111", `${IPV4_ENDS} 04 0064 ${"00".repeat(100)}`), "203.0.113.7"],
    [v2("2000", ""), PROXY],
    [v2("2011", IPV4_ENDS), PROXY],
  ];
  for (const [header, client] of cases) {
    const bytes = Buffer.concat([Buffer.from(header), frame(HELLO)]);
    for (const step of [bytes.length, 1]) {
      const logged = await loggedFor(server, async () => {
        const peer = new Peer(t, dial(server.ports.tcp, PROXY));
        for (let at = 0; at < bytes.length; at += step) {
          peer.socket.write(bytes.subarray(at, at + step));
          await sleep(1);
        }
        assert.equal((await until(() => peer.messages[0]))[0], 0);
      });
      assert.equal(logged, client, JSON.stringify(header));
    }
  }
});

test("a proxy's link with a malformed header, or none, is closed unserved", async (t) => {
  const server = await serve(t, "--set", `proxy.tcp=${PROXY}/32`, "--set", "link.hello_timeout_ms=600000");
  const headers = [
    "",
    V1.toLowerCase(),
    V1.replace("203.0.113.7", "203.0.113.777"),
    V1.replace("203.0.113.7", "game.example"),
    V1.replace("4711", "65536"),
    V1.replace("4711", "-1"),
    V1.replace("TCP4", "UDP4"),
    "PROXY TCP4 203.0.113.7\r\n",
    `PROXY UNKNOWN ${"a".repeat(200)}`,
    v2("3111", IPV4_ENDS),
    v2("2211", IPV4_ENDS),
    v2("2111", "cb007107"),
    v2("2121", IPV4_ENDS),
  ];
  for (const header of headers) {
    const peer = new Peer(t, dial(server.ports.tcp, PROXY));
    peer.socket.write(Buffer.concat([Buffer.from(header), frame(HELLO)]));
    await until(() => peer.socket.closed || peer.messages.length > 0);
    assert.deepEqual(peer.messages, [], JSON.stringify(header));
  }
  assert.doesNotMatch(server.stdout, /connected over/);
});

test("a header that never ends is ended", async (t) => {
  const server = await serve(t, "--set", `proxy.tcp=${PROXY}/32`);
  const { socket } = new Peer(t, dial(server.ports.tcp, PROXY));
  socket.write(V1.slice(0, 20));
  await until(() => socket.closed);
});

test("a stranger needs no PROXY header, and is not believed with one", async (t) => {
  const server = await serve(t, "--set", `proxy.tcp=${PROXY}/32`);
  for (const header of [V1, v2("2111", IPV4_ENDS)]) {
    const peer = new Peer(t, dial(server.ports.tcp, STRANGER));
    peer.socket.write(Buffer.concat([Buffer.from(header), frame(HELLO)]));
    await peer.ended;
    assert.deepEqual(peer.messages, [[4, "malformed", "a PROXY header is taken only from the addresses in proxy.tcp"]]);
  }
  await server.prints(/(a PROXY header is taken only from the addresses in proxy\.tcp.*){2}/s);
  await new Peer(t, dial(server.ports.tcp, STRANGER)).greet();
  await server.prints(/(127\.0\.0\.3:\d+ connected.*){3}/s);
  assert.doesNotMatch(server.stdout, /203\.0\.113\.7/);
});

test("the header comes before TLS and on a dialect's port, but not on the admin port", async (t) => {
  const server = await serve(t, "--dialect", "jungle", "--set", "proxy.tcp=127.0.0.0/8", ...presenting("good"));
  const behindHeader = async (port: number) => {
    const socket = dial(port, PROXY);
    t.after(() => socket.destroy());
    await once(socket, "connect");
    socket.write(V1);
    return socket;
  };
  const secured = async (port: number) =>
    connectSecurely({ socket: await behindHeader(port), host: "127.0.0.1", ca: pem("root") });
  const links = [
    async () => new Peer(t, await secured(server.ports.tcp)).greet(),
    async () => {
      const socket = await secured(server.port);
      await upgrade(t, server, { createConnection: () => socket }, "wss");
    },
    () => behindHeader(server.ports.jungle),
  ];
  for (const open of links) assert.equal(await loggedFor(server, open), "203.0.113.7");
  assert.equal((await fetch(`http://127.0.0.1:${server.ports.admin}/healthz`)).status, 200);
});

test("a WebSocket is admitted from a listed origin, from the server's own, and from none", async (t) => {
  const settings = join(scratchFolder(t), "parlor.toml");
  writeFileSync(settings, '[http]\norigins = ["https://game.example", "http://localhost:8080"]\n');
  const server = await serve(t, "--config", settings);
  for (const origin of [
    "https://game.example",
    "http://localhost:8080",
    `http://127.0.0.1:${server.port}`,
    undefined,
  ]) {
    assert.equal(await upgrade(t, server, { origin }), 101, origin);
  }
  const others = ["http://game.example", "https://game.example:8443", "https://game.example.net", "null"];
  for (const origin of [...others, "https://mygame.example", "http://localhost", "http://127.0.0.1:1"]) {
    assert.equal(await upgrade(t, server, { origin }), 403, origin);
  }
  assert.equal(await upgrade(t, await serve(t), { origin: "https://anywhere.example" }), 101);
});

test("the server's own page is admitted behind a proxy that leaves the port out of Host", async (t) => {
  const server = await serve(t, "--set", "http.origins=https://other.example");
  for (const [host, origin, status] of [
    ["game.example", "https://game.example:8443", 101],
    ["[2001:db8::7]", "https://[2001:db8::7]:8443", 101],
    ["game.example:8443", "https://game.example:8443", 101],
    ["game.example:8443", "https://game.example:9443", 403],
    ["game.example", "https://mygame.example:8443", 403],
    ["game.example", "https://game.example.net:8443", 403],
  ] as const) {
    assert.equal(await upgrade(t, server, { origin, headers: { host } }), status, `${origin} at ${host}`);
  }
});

test("a range that is none is an error that names it", async (t) => {
  for (const key of ["proxy.http", "proxy.tcp"]) {
    assert.match(await errorOf(t, "serve", "--any-ports", "--set", `${key}=10.0.0.0/8,10.0.0.0/33`), /10\.0\.0\.0\/33/);
  }
});
