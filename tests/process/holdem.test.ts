// examples/holdem makes and loses no chip, whatever is killed or closed.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import type { TestContext } from "node:test";
import { type Client, ParlorError } from "@parlor/client";
import { record, signIn } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { admin, adminUrl } from "./support/admin.js";
import { Cluster } from "./support/cluster.js";
import { type Database, testOnEachDatabase, testOnMysql, testOnSqlite } from "./support/database.js";
import { balanceOf, callOwn, changedExample, example, ledgerOf } from "./support/examples.js";
import { Deployment, serve } from "./support/parlor.js";
import { auditChips, hasTurn, openTable, play, viewOf } from "./support/poker.js";
import { roomsOnFirstNode } from "./support/room-ids.js";

const ADMIN_SECRET = "a-secret-for-these-tests";
const HOLDEM = ["--games", example("holdem"), "--set", "room.bot_delay_ms=0", "--set", `admin.secret=${ADMIN_SECRET}`];
const WELCOME = 2000;

const chipsOf = (players: Client[]) => Promise.all(players.map((player) => balanceOf(player, "chips")));

/** A move that meets a change of node is refused, and can be tried again. */
function unlessUnavailable(error: unknown): void {
  if (!(error instanceof ParlorError && error.code === "unavailable")) throw error;
}

/** Calls every bet until the condition holds. */
async function callUntil(players: Client[], isDone: () => unknown): Promise<void> {
  while (!isDone()) {
    await until(() => isDone() || players.some(hasTurn));
    await players.find(hasTurn)?.act({ do: "call" }).catch(unlessUnavailable);
  }
}

/** Each player must get back their buy-in and their score, once. */
async function cashOut(database: Database, players: Client[]): Promise<void> {
  for (const player of players) {
    const { seat, result } = await until(() => player.room?.result && player.room);
    await player.call("room.leave", {});
    assert.equal(await balanceOf(player, "chips"), WELCOME + Number(result?.scores[Number(seat)]));
  }
  await until(async () => (await auditChips(database)) === 0);
}

testOnEachDatabase("kill -9 in a hand, after a leave and during calls keeps every chip", async (t, database) => {
  const deployment = await Deployment.of(t, ...HOLDEM, ...database.flags);
  const crash = async () => {
    await deployment.stop("SIGKILL");
    await auditChips(database);
    await deployment.start();
  };
  const [ada, lin, sam] = await openTable(t, deployment, [1000, 300, 500], { hands: 3 });
  await play(ada, 100);
  await play(lin, 300);
  await crash();

  await lin.call("room.leave", {});
  await crash();
  assert.deepEqual(await ledgerOf(lin), [
    ["welcome", WELCOME],
    ["buy-in", -300],
  ]);
  assert.equal(await auditChips(database), 1800, "the stake of the all-in leaver is still at the table");

  const late = await signIn(t, deployment, "Late");
  await Promise.all([late.call("room.join", { room: "table", args: { buy_in: 700 } }), crash()]);
  assert.deepEqual([late.room?.seat, viewOf(late).players[1]?.cards], [1, []], "the leaver's cards are gone");
  await ada.call("room.add_bot", {});
  const events = record(sam, "event");
  await play(sam, "fold");
  assert.deepEqual(await until(() => events[0]?.data), { seat: 0, chips: 100 + 300 + 10 });

  const players = [ada, sam, late];
  await callUntil(players, () => viewOf(ada).board.length > 0);
  await Promise.all([callUntil(players, () => ada.room?.result), crash()]);
  await cashOut(database, players);
});

testOnSqlite("a room that an operator closes gives back every stake", async (t, database) => {
  const server = await serve(t, ...HOLDEM, ...database.flags);
  const [ada, lin, sam] = await openTable(t, server, [1000, 1000, 1000]);
  await play(ada, 100);
  await play(lin, 300);
  await ada.call("room.leave", {});
  await admin(server, "close", { room: "table" }, ADMIN_SECRET);
  await until(() => !lin.room && !sam.room);
  assert.deepEqual(await chipsOf([ada, lin, sam]), [WELCOME - 100, WELCOME + 100, WELCOME]);
  assert.equal(await auditChips(database), 0);
});

testOnSqlite("the last person's seat hold ends, and the bots take the pot to the house", async (t, database) => {
  const server = await serve(t, ...HOLDEM, ...database.flags, "--set", "room.seat_hold_ms=200");
  const [ada] = await openTable(t, server, [1000], { bots: 2, hands: 100 });
  assert.equal(await auditChips(database), 3000);
  const { player } = await until(() => ada.identity);
  await play(ada, "call");
  await until(() => hasTurn(ada));
  ada.close();

  await until(async () => (await auditChips(database)) === 0);
  const wallet = Number(await database.query(`SELECT balance FROM parlor_wallets WHERE player = '${player}'`));
  assert.equal(wallet, WELCOME - 10);
});

/** The shop leaves its first request unanswered. */
async function openShop(t: TestContext) {
  const requests: { path?: string; headers: IncomingHttpHeaders; body: unknown }[] = [];
  const server = createServer(async (request, reply) => {
    const body = await json(request);
    if (requests.push({ path: request.url, headers: request.headers, body }) > 1) reply.end('{"receipt":"R-1"}');
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const settings = [`http.outbound=${origin}`, `secrets.shop_url=${origin}`, "secrets.shop_key=key-of-the-shop"];
  return { requests, flags: settings.flatMap((setting) => ["--set", setting]) };
}

testOnSqlite("a top-up is paid once, and the shop hears of it across kill -9", async (t, database) => {
  const shop = await openShop(t);
  const deployment = await Deployment.of(t, ...HOLDEM, ...database.flags, ...shop.flags);
  const [ada] = await openTable(t, deployment, [1000, 1000]);
  const { player } = await until(() => ada.identity);
  const webhook = async () => {
    const response = await fetch(adminUrl(deployment.server, "api/call"), {
      method: "POST",
      headers: { authorization: `Bearer ${ADMIN_SECRET}` },
      body: JSON.stringify({ route: "holdem.top_up", player, key: "pay_1", args: { payment: "pay_1", chips: 500 } }),
    });
    return response.json();
  };
  await assert.rejects(callOwn(ada, "holdem.top_up", { payment: "free", chips: 500 }), { code: "unknown_route" });

  assert.deepEqual(await webhook(), { balance: 1500 });
  await until(() => shop.requests.length === 1);
  await deployment.restart("SIGKILL");
  assert.deepEqual(await webhook(), { balance: 1500 });
  const receipt = () => callOwn<{ number: string | null }>(ada, "holdem.last_receipt");
  await until(async () => (await receipt()).number);

  assert.deepEqual(await receipt(), { payment: "pay_1", number: "R-1" });
  assert.deepEqual((await ledgerOf(ada)).slice(2), [["top-up", 500]]);
  assert.equal(await auditChips(database), 2000);
  assert.equal(shop.requests.length, 2);
  assert.equal(new Set(shop.requests.map(({ headers }) => headers["idempotency-key"])).size, 1);
  for (const { path, headers, body } of shop.requests) {
    assert.deepEqual([path, body], ["/deliveries", { payment: "pay_1", player }]);
    assert.equal(headers.authorization, "Bearer key-of-the-shop");
  }
});

testOnSqlite("the job fills the house wallet", async (t, database) => {
  const often = changedExample(t, "holdem", "routes.lua", 'cron = "0 4 * * *"', "every_ms = 100");
  await serve(t, "--games", often, ...database.flags);
  const house = await until(() => database.query("SELECT balance FROM parlor_wallets WHERE player = ''"));
  assert.equal(house, "100000");
});

testOnMysql("a table goes on when its node is killed in a hand", async (t, database) => {
  const cluster = await Cluster.on(t, database, ...HOLDEM);
  const doomed = await cluster.add();
  await cluster.add();
  await cluster.balances();
  const [room] = roomsOnFirstNode(1);
  const [ada, lin, sam] = await openTable(t, cluster.nodes, [1000, 1000, 1000], { room, hands: 2, bots: 1 });
  await play(ada, "call");
  await lin.call("room.leave", {});
  await doomed.end("SIGKILL");
  await auditChips(database);

  await callUntil([ada, sam], () => ada.room?.result);
  await cluster.balances();
  assert.equal(await balanceOf(lin, "chips"), WELCOME - 5);
  await cashOut(database, [ada, sam]);
});
