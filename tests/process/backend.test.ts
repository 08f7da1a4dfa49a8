// Requests to a studio's backend, which is a mock on loopback, and jobs.
import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { pathOf } from "../e2e/support/certificates.js";
import { until } from "../e2e/support/until.js";
import { Cluster, LONG_LEASE } from "./support/cluster.js";
import { testOnMysql } from "./support/database.js";
import { mockBackend } from "./support/mock-backend.js";
import { errorOf, outputOf, type Server, serve } from "./support/parlor.js";
import { Peer } from "./support/peer.js";
import { scratchFolder } from "./support/scratch.js";

const SECRET = "sk_live_4f9a";

const ROUTES = `
local routes = { calls = {}, replies = {} }
routes.calls.ask = { args = { url = "string", note = "string = none", refuse = "bool = false" }, run = function(context, args)
  context.request { url = args.url, json = { order = 7 }, on_reply = "heard",
                    headers = { Authorization = "Bearer " .. context.secret("pay_key"), ["X-Note"] = args.note } }
  if args.refuse then return nil, "refused" end
end }
function routes.replies.heard(context, reply)
  local heard = context.load("heard", context.everyone) or {}
  table.insert(heard, { status = reply.status, paid = reply.json and reply.json.paid, error = reply.error })
  context.store("heard", heard, context.everyone)
end
routes.calls.heard = { run = function(context) return { all = context.load("heard", context.everyone) or {} } end }
routes.calls.blab = { run = function(context)
  print("the key is " .. context.secret("pay_key"))
  error(context.secret("pay_key"))
end }
return routes`;

function gamesFlags(t: TestContext, routes = ROUTES): string[] {
  const folder = join(scratchFolder(t), "shop");
  mkdirSync(folder);
  writeFileSync(join(folder, "routes.lua"), routes);
  return ["--games", folder, "--set", `secrets.pay_key=${SECRET}`];
}

function allowing(t: TestContext, ...origins: string[]): string[] {
  return [...gamesFlags(t), "--set", `http.outbound=${origins.join(",")}`];
}

async function guestOf(t: TestContext, server: Server): Promise<Peer> {
  const peer = new Peer(t, connect(server.ports.tcp, "127.0.0.1"));
  await peer.greet();
  await peer.call("auth.guest", { name: "Ann" });
  return peer;
}

function repliesHeard(peer: Peer, count: number): Promise<object[]> {
  return until(async () => {
    const { all } = (await peer.call("shop.heard")) as { all: object[] };
    return all.length >= count ? all : undefined;
  });
}

test("a request is sent again with the same key, after a failure and after kill -9, and is answered once", async (t) => {
  const backend = await mockBackend(t, (reply, count) => {
    if (count === 1) reply.writeHead(503).end();
    if (count === 3) reply.end('{"paid":true}');
  });
  const flags = [...allowing(t, backend.origin), "--data", scratchFolder(t)];
  const first = await serve(t, ...flags);
  const ann = await guestOf(t, first);
  await assert.rejects(ann.call("shop.ask", { url: `${backend.origin}/undone`, refuse: true }), /refused/);
  await ann.call("shop.ask", { url: `${backend.origin}/pay?token=${SECRET}` });
  await until(() => backend.received.length === 2);
  await first.end("SIGKILL");

  const second = await serve(t, ...flags);
  assert.deepEqual(await repliesHeard(await guestOf(t, second), 1), [{ status: 200, paid: true }]);
  assert.equal(backend.received.length, 3);
  assert.equal(new Set(backend.received.map(({ headers }) => headers["idempotency-key"])).size, 1);
  for (const { path, headers, body } of backend.received) {
    assert.deepEqual([path, body], [`/pay?token=${SECRET}`, '{"order":7}']);
    assert.deepEqual([headers.authorization, headers["content-type"]], [`Bearer ${SECRET}`, "application/json"]);
    assert.match(String(headers["idempotency-key"]), /^.{24}$/);
  }
  assert.doesNotMatch(first.stdout + second.stdout, new RegExp(SECRET));
});

test("a request goes nowhere else, and a backend that hangs or sends without end holds nothing up", async (t) => {
  const elsewhere = await mockBackend(t, (reply) => reply.end());
  const hanging = await mockBackend(t, () => {});
  const backend = await mockBackend(t, (reply, count) => {
    if (count === 1) return void reply.writeHead(307, { location: elsewhere.origin }).end();
    const pour = () => reply.write(Buffer.alloc(1 << 20), (error) => error || pour());
    pour();
  });
  const server = await serve(t, ...allowing(t, backend.origin, hanging.origin));
  const ann = await guestOf(t, server);

  await assert.rejects(ann.call("shop.ask", { url: elsewhere.origin }), /route_error/);
  await server.prints(/is not among the origins of the setting http\.outbound/);
  await assert.rejects(ann.call("shop.ask", { url: backend.origin, note: "a\r\nHost: b" }), /route_error/);

  for (let count = 0; count < 70; count++) await ann.call("shop.ask", { url: hanging.origin });
  await ann.call("shop.ask", { url: backend.origin });
  await repliesHeard(ann, 1);
  await ann.call("shop.ask", { url: backend.origin });
  assert.deepEqual(await repliesHeard(ann, 2), [{ status: 307 }, { status: 0, error: "the reply is above 128 KiB" }]);
  assert.equal(elsewhere.received.length, 0);
  assert.equal(await server.end("SIGTERM"), 0);
});

test("a request by HTTPS needs a certificate that the server trusts", async (t) => {
  const backend = await mockBackend(t, (reply) => reply.end('{"paid":true}'), true);
  const flags = [...allowing(t, backend.origin), "--data", scratchFolder(t)];
  const wary = await serve(t, ...flags);
  await (await guestOf(t, wary)).call("shop.ask", { url: backend.origin });
  await wary.prints(/will be sent again: .*certificate/);
  await wary.end("SIGTERM");
  assert.equal(backend.received.length, 0);

  const trusting = await serve(t, ...flags, "--set", `http.outbound_ca=${pathOf("root.pem")}`);
  assert.deepEqual(await repliesHeard(await guestOf(t, trusting), 1), [{ status: 200, paid: true }]);
});

test("a secret stays out of the log and the printed settings, and a bad origin stops the start", async (t) => {
  const server = await serve(t, ...gamesFlags(t), "--trace");
  await assert.rejects((await guestOf(t, server)).call("shop.blab"), /route_error/);
  await server.prints(/the key is \[secret\].*failed: .*\[secret\]/s);
  assert.doesNotMatch(server.stdout, new RegExp(SECRET));

  assert.match(await outputOf(t, "config", "--set", `secrets.Pay_Key=${SECRET}`), /^# secrets\.pay_key is set$/m);
  for (const origin of ["pay.example", "https://pay.example/hook", "https://*.example", "ftp://pay.example"])
    assert.match(await errorOf(t, "serve", "--set", `http.outbound=${origin}`), /http\.outbound: /);
});

testOnMysql(
  "a job runs once for each of its times in a cluster, and goes on when a node is lost",
  async (t, database) => {
    const routes = `
    local routes = { calls = {}, jobs = {} }
    routes.jobs.count = { every_ms = 200, run = function(context)
      local times = context.load("times", context.everyone) or {}
      table.insert(times, context.now)
      context.store("times", times, context.everyone)
    end }
    routes.calls.times = { run = function(context) return { times = context.load("times", context.everyone) or {} } end }
    return routes`;
    const cluster = await Cluster.on(t, database, ...gamesFlags(t, routes), ...LONG_LEASE);
    const [doomed, survivor] = await Promise.all([cluster.add(), cluster.add()]);
    await cluster.balances();
    const ann = await guestOf(t, survivor);
    const times = async () => ((await ann.call("shop.times")) as { times: number[] }).times;
    const runs = async (more: number) => {
      const wanted = (await times()).length + more;
      await until(async () => (await times()).length >= wanted);
    };
    await runs(8);
    await doomed.end("SIGKILL");
    await runs(3);

    // A run may be late, but the one after the next is then still a whole interval away.
    const all = await times();
    for (const [index, time] of all.slice(2).entries()) assert.ok(time - (all[index] ?? 0) >= 200, `${all}`);
  },
);
