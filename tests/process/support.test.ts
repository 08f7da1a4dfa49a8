import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import type { TestContext } from "node:test";
import type { Client } from "@parlor/client";
import { Api } from "../../web/src/console/api.js";
import { connect, finishMatch, PASSWORD, register, signIn } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { admin, adminUrl, dataOf, secretOf } from "./support/admin.js";
import { bank } from "./support/bank.js";
import { Cluster, LONG_LEASE } from "./support/cluster.js";
import { testOnEachDatabase, testOnMysql } from "./support/database.js";
import { metricsOf } from "./support/metrics.js";
import { MysqlProxy } from "./support/mysql-proxy.js";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, outputOf, type Server, serve } from "./support/parlor.js";

const reason = "ticket 7";
const idOf = (client: Client) => client.identity?.player ?? assert.fail("not signed in");
const coinsOf = async (server: Server, player: string) => (await admin(server, "wallet", { player })).balances.coins;
const setBank = (server: Server, state: "open" | "closed") =>
  admin(server, "set_record", { player: "everyone", name: "closed", data: state === "closed" || null, reason });

async function post(server: Server, name: string, body: string | object): Promise<string> {
  const response = await fetch(adminUrl(server, `api/${name}`), {
    method: "POST",
    headers: { authorization: `Bearer ${secretOf(server)}` },
    body: typeof body === "string" ? body : JSON.stringify(body),
  });
  return `${response.status} ${await response.text()}`.trim();
}

const where = (server: Server) => ["--data", dataOf(server), "--port", String(server.ports.admin)];

async function command(t: TestContext, server: Server, ...args: string[]) {
  return JSON.parse(await outputOf(t, "admin", ...args, ...where(server)));
}

testOnEachDatabase("call runs an admin handler once for a key, and its arguments are not kept", async (t, database) => {
  const server = await serve(t, ...database.flags, ...bank(t));
  const ada = await signIn(t, server, "Ada");
  const player = idOf(ada);
  const grant = { route: "bank.grant", args: { coins: 5, card: "hush-card" }, player, key: "order 1" };
  assert.deepEqual(
    await Promise.all([1, 2, 3].map(() => post(server, "call", grant))),
    Array(3).fill('200 {"coins":5}'),
  );
  const more = await command(t, server, "call", "bank.grant", '{"coins": 2}', "--player", player, "--key", "2");
  assert.deepEqual(more, { coins: 7 });

  const mistakes: [object, RegExp][] = [
    [{ route: "bank.rob" }, /^404 .*no_such_route/],
    [{ route: "wallet.get", player }, /^404 .*no_such_route/],
    [{ ...grant, key: "3", player: "Ada" }, /^404 .*no_such_player/],
    [{ ...grant, key: "3", player: null }, /^400 .*no_player/],
    [{ ...grant, key: "3", args: { coins: 1.5 } }, /^400 .*coins: expected a whole number/],
    [{ ...grant, key: "" }, /^400 .*key: expected/],
    [{ ...grant, key: "3", args: { coins: 0 } }, /^409 .*"nothing"/],
    [{ route: "bank.crash" }, /^500 .*route_error.*a mistake/],
  ];
  for (const [body, answer] of mistakes) assert.match(await post(server, "call", body), answer);
  assert.match(await errorOf(t, "admin", "call", "bank.grant", "{coins", ...where(server)), /args: not JSON/);
  assert.match(await errorOf(t, "admin", "call", "bank.crash", "--key", "", ...where(server)), /key: expected/);

  assert.equal(await coinsOf(server, player), 7);
  assert.deepEqual(
    (await admin(server, "audit", {})).entries.map((entry) => [entry.player, entry.details]),
    ["2", "order 1"].map((key) => [player, { route: "bank.grant", key }]),
  );
  await server.prints(/call .*bank.crash.*: route_error/);
  assert.doesNotMatch(server.stdout, /hush/);
});

testOnEachDatabase("a player is found by name, id or character, online or not, and shown", async (t, database) => {
  const server = await serve(t, ...database.flags, "--threads", "2");
  const [ada, lin] = [await register(t, server, "Äda L"), await signIn(t, server, "Lin")];
  const [player, guest] = [idOf(ada), idOf(lin)];
  await ada.call("character.create", { game: "arpg", name: "Sir Robin" });
  await ada.call("save.put", { slot: "one", data: { level: 3 } });
  const match = await finishMatch(ada, lin, lin);
  const { room } = await ada.call("room.create", { game: "gomoku" });
  const find = async (search: string) => (await admin(server, "find", { search })).players;
  const row = { player, name: "Äda L", guest: false, game: null, character: null };
  const guestRow = { ...row, player: guest, name: "Lin", guest: true };
  assert.deepEqual([await find("äda l"), await find(guest)], [[row], [guestRow]]);
  const seated = await admin(server, "player", { player });
  assert.deepEqual([seated.online, seated.room], [true, room]);

  await lin.call("auth.remember", {});
  await lin.call("auth.guest", { name: "Sir R" });
  for (const id of [player, guest]) await admin(server, "kick", { player: id });
  for (const search of ["äD", " ÄDA L ", player]) assert.deepEqual(await find(search), [row]);
  assert.deepEqual(await find("sir r"), [
    { ...guestRow, name: "Sir R" },
    { ...row, game: "arpg", character: "Sir Robin" },
  ]);
  for (const search of ["Lin", "%", "_", "' OR ''='"]) assert.deepEqual(await find(search), []);
  await assert.rejects(find(""), { code: "bad_argument" });

  await admin(server, "ban", { player, reason });
  const shown = await command(t, server, "player", player);
  assert.deepEqual(
    [shown.signed_in, shown.ban.reason, shown.games[0].won, shown.characters[0].name],
    [false, reason, 1, "Sir Robin"],
  );
  assert.equal((await command(t, server, "matches", player, "--limit", "1")).matches[0].match, match);
  assert.deepEqual((await command(t, server, "saves", player)).saves, [
    { slot: "one", version: 1, data: { level: 3 } },
  ]);
  for (const name of ["player", "matches", "wallet", "ledger", "records", "saves", "export"]) {
    assert.match(await post(server, name, { player: "Äda L" }), /^404 .*no_such_player/);
    assert.match(await post(server, name, { player: "" }), /^400/);
  }
});

testOnEachDatabase("a balance and a record are mended, and a mistake changes nothing", async (t, database) => {
  const server = await serve(t, ...database.flags);
  const player = idOf(await signIn(t, server, "Ada"));
  const order = { player, currency: "coins", amount: 100, reason, key: "k" };
  await Promise.all([1, 2].map(() => admin(server, "adjust", order)));
  assert.equal((await admin(server, "adjust", { ...order, player: "everyone", amount: 9 })).balance, 9);
  assert.equal((await command(t, server, "adjust", player, "coins", "-40", "--reason", "refund")).balance, 60);

  const mistakes: [object, RegExp][] = [
    [{ amount: -61 }, /^409 .*below_zero.*only 60/],
    [{ amount: 0.5 }, /^400 .*amount: expected a whole number/],
    [{ amount: 0 }, /^400 .*amount/],
    [{ amount: -(2 ** 53) }, /^400 .*amount/],
    [{ amount: 1e30 }, /^400 .*amount/],
    [{ amount: 2 ** 53 - 1 }, /^400 .*a balance is at most/],
    [{ currency: "" }, /^400 .*currency/],
    [{ reason: " " }, /^400 .*reason/],
    [{ reason: undefined }, /^400 .*reason: missing/],
    [{ player: "nobody" }, /^404 .*no_such_player/],
  ];
  for (const [wrong, answer] of mistakes)
    assert.match(await post(server, "adjust", { ...order, key: null, ...wrong }), answer);
  const newest = await command(t, server, "ledger", player, "--limit", "1");
  const older = await command(t, server, "ledger", player, "--after", String(newest.next));
  assert.deepEqual(
    [...newest.entries, ...older.entries].map((entry) => [entry.amount, entry.reason]),
    [
      [-40, "refund"],
      [100, reason],
    ],
  );

  const deck = { player, name: "deck", reason };
  const largest = "\u0001".repeat(65_000);
  const { version } = await admin(server, "set_record", { ...deck, data: largest, version: "", key: "k" });
  assert.deepEqual((await admin(server, "records", { player })).records, [{ name: "deck", data: largest, version }]);
  assert.match(await post(server, "set_record", { ...deck, data: "x".repeat(66_000) }), /^400 .*64 KiB/);
  await command(t, server, "set_record", player, "deck", '["hush"]', "--reason", reason, "--version", version);
  await assert.rejects(admin(server, "set_record", { ...deck, data: 1, version }), { code: "version_conflict" });
  assert.deepEqual((await admin(server, "records", { player, prefix: "de" })).records[0]?.data, ["hush"]);
  assert.deepEqual((await admin(server, "records", { player, prefix: "dd" })).records, []);
  await admin(server, "set_record", { ...deck, data: null });
  assert.deepEqual((await admin(server, "records", { player })).records, []);

  assert.deepEqual(
    (await admin(server, "audit", { player })).entries.map(({ details }) => details),
    [
      { name: "deck", before: ["hush"], after: null },
      { name: "deck", before: largest, after: ["hush"] },
      { name: "deck", before: null, after: largest },
      { currency: "coins", amount: -40, balance: 60 },
      { currency: "coins", amount: 100, balance: 100 },
    ],
  );
  assert.doesNotMatch(server.stdout, /hush/);
});

testOnEachDatabase("an export has everything, however many pages it takes, and no credential", async (t, database) => {
  const server = await serve(t, ...database.flags, ...bank(t));
  const ada = await register(t, server, "Ada");
  const player = idOf(ada);
  const { token } = await ada.call("auth.remember", {});
  await ada.call("save.put", { slot: "one", data: 1 });
  for (const _ of [1, 2]) await admin(server, "call", { route: "bank.fill", player });
  assert.notEqual((await admin(server, "export", { player })).next, null);
  await assert.rejects(admin(server, "export", { player, after: "nonsense" }), { code: "bad_argument" });

  const api = new Api(secretOf(server), () => {}, adminUrl(server));
  for (const whole of [await command(t, server, "export", player), await api.exportOf(player)]) {
    assert.deepEqual([whole.profile.name, whole.balances, whole.saves.length], ["Ada", { dust: 1600 }, 1]);
    assert.deepEqual(
      whole.ledger.map(({ entry }: { entry: number }) => entry),
      Array.from({ length: 1600 }, (_, index) => 1600 - index),
    );
    assert.deepEqual(
      whole.records.map(({ name }: { name: unknown }) => name),
      ["", ...Array.from({ length: 9 }, (_, index) => `big${index + 1}`), { $bin: "/w==" }],
    );
    assert.equal(whole.audit.at(-1).operation, "call");
    for (const secret of ["argon2", token, "127.0.0.1"]) assert.ok(!JSON.stringify(whole).includes(secret), secret);
  }
});

testOnEachDatabase("a reset ends the session and the tokens, and the password is kept nowhere", async (t, database) => {
  const server = await serve(t, ...database.flags, "--threads", "2");
  const ada = await register(t, server, "Ada");
  const player = idOf(ada);
  const { token } = await ada.call("auth.remember", {});
  const logIn = (password: string) => connect(t, server).call("auth.login", { name: "Ada", password });

  const guest = idOf(await signIn(t, server, "Lin"));
  await assert.rejects(admin(server, "reset_password", { player: guest, reason }), { code: "no_such_account" });
  assert.match(await post(server, "reset_password", { player, reason, password: "hush" }), /^400 .*weak_password/);
  assert.match(await post(server, "reset_password", { player, reason, pasword: "hush hush" }), /^400 .*no argument/);
  const { password } = await command(t, server, "reset_password", player, "--reason", reason);
  await until(() => ada.status.state === "closed");
  await assert.rejects(connect(t, server).call("auth.token", { token }), { code: "bad_credentials" });
  await assert.rejects(logIn(PASSWORD), { code: "bad_credentials" });
  assert.equal((await logIn(password)).player, player);

  assert.deepEqual(await admin(server, "reset_password", { player, reason, password: "hush hush" }), { name: "Ada" });
  assert.equal((await logIn("hush hush")).player, player);
  const { entries } = await admin(server, "audit", {});
  assert.deepEqual(
    entries.map((entry) => [entry.operation, entry.player, entry.reason]),
    Array(2).fill(["reset_password", player, reason]),
  );
  const kept = server.stdout + JSON.stringify(entries);
  assert.ok(!kept.includes("hush") && !kept.includes(password));
});

testOnEachDatabase("the audit log has each change, outlives a player, and ends after a year", async (t, database) => {
  const server = await serve(t, ...database.flags);
  const ada = await register(t, server, "Ada");
  const player = idOf(ada);
  const { room } = await ada.call("room.create", { game: "gomoku" });
  await admin(server, "close", { room });
  await admin(server, "announce", { text: "Back in 5" });
  await admin(server, "kick", { player, reason: "spam" });
  await admin(server, "ban", { name: "ada", reason: "more spam" });
  await admin(server, "lift", { player });
  await assert.rejects(admin(server, "lift", { player }), { code: "no_such_ban" });
  await assert.rejects(admin(server, "close", { room: "none" }), { code: "no_such_room" });
  await admin(server, "set_record", { player, name: "address", data: "1 Main Street", reason });

  const again = connect(t, server);
  await again.call("auth.login", { name: "Ada", password: PASSWORD });
  await again.call("auth.delete", { password: PASSWORD });
  const first = await admin(server, "audit", { limit: 4 });
  const rest = await admin(server, "audit", { after: first.next });
  assert.deepEqual(
    [...first.entries, ...rest.entries].map((entry) => [entry.operation, entry.player, entry.reason, entry.details]),
    [
      ["set_record", player, reason, null],
      ["lift", player, "", null],
      ["ban", player, "more spam", null],
      ["kick", player, "spam", null],
      ["announce", "", "", { text: "Back in 5" }],
      ["close", "", "", { room }],
    ],
  );
  assert.match(first.entries[0]?.caller ?? "", /^127\.0\.0\.1:\d+$/);
  assert.deepEqual((await command(t, server, "audit", player)).entries, first.entries);

  await server.end("SIGTERM");
  const age = (days: number, condition: string) =>
    database.query(`UPDATE parlor_audit SET created_at = ${Date.now() - days * 86_400_000} WHERE ${condition}`);
  await age(364, "player = ''");
  await age(366, "player <> ''");
  const later = await serve(t, ...database.flags);
  await until(async () => (await admin(later, "audit", {})).entries.length === 2);
});

testOnEachDatabase("a failing on_exit and job are shown, and an exit is retried or discarded", async (t, database) => {
  const server = await serve(t, ...database.flags, ...bank(t));
  const players = [await signIn(t, server, "Ada"), await signIn(t, server, "Lin"), await signIn(t, server, "Kim")];
  const [ada = "", lin = "", kim = ""] = players.map(idOf);
  for (const client of players) {
    await admin(server, "adjust", { player: idOf(client), currency: "coins", amount: 30, reason });
    await client.call("room.create", { game: "bank", room: client.identity?.name ?? "" });
  }
  await setBank(server, "closed");
  for (const client of players.slice(0, 2)) await client.call("room.leave", {});
  await until(async () => {
    const { failing_tasks, failing_jobs } = await admin(server, "status", {});
    return failing_tasks === 2 && failing_jobs === 1;
  });
  const metrics = await metricsOf(server);
  assert.deepEqual([metrics.parlor_failing_tasks, metrics.parlor_failing_jobs], [2, 1]);

  const { tasks, jobs } = await command(t, server, "tasks");
  const [adas, lins] = tasks;
  assert.deepEqual(
    [adas.kind, adas.name, adas.player, adas.room, adas.reason, adas.data],
    ["exit", "bank", ada, "Ada", "left", { chips: 30 }],
  );
  for (const { error } of [adas, jobs[0]]) assert.match(error, /the bank is closed/);
  assert.deepEqual((await admin(server, "player", { player: kim })).seats[0]?.data, { chips: 30 });

  const openStay = (await database.query("SELECT id FROM parlor_tasks WHERE due_at IS NULL")).trim();
  await assert.rejects(admin(server, "discard", { task: openStay, reason }), { code: "no_such_task" });
  await assert.rejects(admin(server, "retry", { task: openStay }), { code: "no_such_task" });
  await assert.rejects(admin(server, "discard", { task: lins.task, reason: "" }), { code: "bad_argument" });
  await assert.rejects(admin(server, "retry", { task: "7x" }), { code: "bad_argument" });
  await command(t, server, "discard", lins.task, "--reason", reason);
  const [entry] = (await command(t, server, "audit", lin)).entries;
  assert.deepEqual([entry.operation, entry.reason, entry.details.data], ["discard", reason, { chips: 30 }]);

  // Its next attempt is put off, so that only the operator can cause one.
  await database.query(`UPDATE parlor_tasks SET attempts = 20, due_at = ${Date.now() + 3_600_000} WHERE attempts > 0`);
  await setBank(server, "open");
  await command(t, server, "retry", adas.task);
  await until(async () => (await coinsOf(server, ada)) === 30);
  await until(async () => (await metricsOf(server)).parlor_failing_tasks === 0);
  assert.equal(await coinsOf(server, lin), 0);
});

test("a failing request shows its origin, and nothing else of itself", async (t) => {
  const backend = createServer((_, response) => response.writeHead(503).end("hush-reply")).listen(0, "127.0.0.1");
  t.after(() => backend.close().closeAllConnections());
  await once(backend, "listening");
  const origin = `http://127.0.0.1:${(backend.address() as AddressInfo).port}`;
  const server = await serve(t, ...bank(t), "--set", `http.outbound=${origin}`);
  await admin(server, "call", { route: "bank.notify", args: { url: `${origin}/hush-path` } });
  const task = await until(async () => (await admin(server, "tasks", {})).tasks[0]);
  assert.deepEqual([task.kind, task.name, task.error], ["request", origin, "it answered with the status 503"]);
  await admin(server, "discard", { task: task.task, reason });
  assert.deepEqual((await admin(server, "tasks", {})).tasks, []);
  assert.doesNotMatch(JSON.stringify([task, await admin(server, "audit", {}), server.stdout]), /hush/);
});

testOnMysql("the metrics, the status and an announcement do not wait for a silent database", async (t, mysql) => {
  const proxy = await MysqlProxy.to(t, mysql);
  const server = await serve(t, ...proxy.flags);
  proxy.silence();
  assert.equal((await metricsOf(server)).parlor_failing_tasks, 0);
  assert.equal((await admin(server, "status", {})).failing_tasks, 0);
  assert.equal((await admin(server, "announce", { text: "Back in 5" })).sessions, 0);
  proxy.cut();
});

testOnMysql("any node of a cluster finds, mends, resets and retries", async (t, mysql) => {
  const cluster = await Cluster.on(t, mysql, ...LONG_LEASE, ...bank(t));
  const [home, other] = [await cluster.add(), await cluster.add()];
  await cluster.balances();
  const ada = await register(t, home, "Ada");
  const player = idOf(ada);
  const guest = idOf(await signIn(t, home, "Lin Wu"));
  assert.equal((await admin(other, "find", { search: "lin wu" })).players[0]?.player, guest);
  assert.equal((await admin(other, "player", { player })).online, true);
  const order = { player, currency: "coins", amount: 30, reason, key: "k" };
  await Promise.all([home, other].map((node) => admin(node, "adjust", order)));
  assert.equal(await coinsOf(other, player), 30);

  await ada.call("room.create", { game: "bank" });
  await setBank(other, "closed");
  await admin(other, "reset_password", { player, reason });
  await until(() => ada.status.state === "closed");
  const { task } = await until(async () => (await admin(other, "tasks", {})).tasks[0]);
  await admin(other, "retry", { task });
  await setBank(home, "open");
  await until(async () => (await coinsOf(home, player)) === 30);
  assert.deepEqual(
    (await admin(home, "audit", { player })).entries.map(({ operation }) => operation),
    ["retry", "reset_password", "adjust"],
  );
});

testOnEachDatabase("a guest of format 7 is found by name, until it takes another", async (t, database) => {
  const before = await serve(t, ...database.flags);
  const lin = await signIn(t, before, "Lin Tao");
  const player = idOf(lin);
  const { token } = await lin.call("auth.remember", {});
  await admin(before, "kick", { player });
  await before.end("SIGTERM");
  await database.query("DROP TABLE parlor_guest_names; UPDATE parlor_server SET format = 7");

  const server = await serve(t, ...database.flags);
  const find = async (search: string) => (await admin(server, "find", { search })).players.map((row) => row.player);
  assert.deepEqual(await find("lin"), [player]);
  const back = connect(t, server);
  await back.call("auth.token", { token });
  await back.call("auth.register", { name: "Wu Lan", password: PASSWORD });
  assert.deepEqual([await find("lin t"), await find("wu l")], [[], [player]]);
});
