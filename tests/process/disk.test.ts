import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import type { Client } from "@parlor/client";
import { signIn } from "../e2e/support/clients.js";
import { BINARY } from "../e2e/support/process.js";
import { until } from "../e2e/support/until.js";
import { adminUrl } from "./support/admin.js";
import { Sqlite, testOnMysql } from "./support/database.js";
import { MysqlProxy } from "./support/mysql-proxy.js";
import { boundedTest as test, testNeeding } from "./support/needs.js";
import { outputOf, Server, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const MIB = 2 ** 20;
const UNSHARE = ["--map-root-user", "--mount"];
const testWithMounts = testNeeding("user namespaces", spawnSync("unshare", [...UNSHARE, "true"]).status === 0);

/** A server whose data is on a disk of 24 MiB, which starts as a copy of `contents`. */
async function onSmallDisk(t: TestContext, contents = scratchFolder(t)) {
  const folder = scratchFolder(t);
  const script = 'mount -t tmpfs -o size=24m disk "$1" && cp -r "$2/." "$1" && shift 2 && exec "$@"';
  const command = ["unshare", ...UNSHARE, "sh", "-c", script, "sh", folder, contents, BINARY];
  const server = await new Server(t, ["--any-ports", "--data", folder, "--unthrottled", "127.0.0.1"], command).ready();
  return { server, disk: `/proc/${server.child.pid}/root${folder}` };
}

function save(client: Client): Promise<unknown> {
  return client.call("save.put", { slot: "first", data: randomBytes(16_000).toString("hex") });
}

async function readiness(server: Server): Promise<number> {
  return (await fetch(adminUrl(server, "readyz"))).status;
}

function bytesIn(folder: string): number {
  return readdirSync(folder).reduce((sum, file) => sum + statSync(join(folder, file)).size, 0);
}

/** A database with that many MiB of matches, of which the given part has expired. */
async function withMatches(t: TestContext, mebibytes: number, expired: number, canShrink: boolean): Promise<Sqlite> {
  const database = new Sqlite(t);
  await (await serve(t, ...database.flags)).end("SIGTERM");
  const count = mebibytes * 16;
  await database.query(`
    INSERT INTO parlor_matches (journal, id, game, rules_version, finished_at, summary, ending)
    SELECT value, value, 'gomoku', 1, IIF(value <= ${count * expired}, 0, ${Date.now()}), '', randomblob(65536)
    FROM generate_series(1, ${count})`);
  if (!canShrink) await database.query("PRAGMA auto_vacuum = NONE; VACUUM");
  return database;
}

testWithMounts("a save is written again and again on a small disk", async (t) => {
  const { server } = await onSmallDisk(t);
  const ada = await signIn(t, server, "Ada");
  for (let time = 0; time < 1500; time++) await save(ada);
  assert.equal(await readiness(server), 200);
});

testWithMounts("a server is not ready while its disk is full", async (t) => {
  const { server, disk } = await onSmallDisk(t);
  const ada = await signIn(t, server, "Ada");
  // The server gives up the space of its log, so that has to be taken too.
  const refusal = await until(() => {
    assert.throws(() => writeFileSync(join(disk, "other"), Buffer.alloc(24 * MIB), { flag: "a" }), { code: "ENOSPC" });
    return save(ada).then(
      () => null,
      (error) => error.code,
    );
  });
  assert.equal(refusal, "unavailable");
  assert.equal(await readiness(server), 503);
  rmSync(join(disk, "other"));
  await until(async () => (await readiness(server)) === 200);
  await save(ada);
});

test("a server is not ready while writes fail, and finds out by itself when they work", async (t) => {
  const server = await serve(t);
  const ada = await signIn(t, server, "Ada");
  execFileSync("prlimit", [`--pid=${server.child.pid}`, "--fsize=0:"]);
  await assert.rejects(save(ada), { code: "unavailable" });
  assert.equal(await readiness(server), 503);
  execFileSync("prlimit", [`--pid=${server.child.pid}`, "--fsize=unlimited:"]);
  await until(async () => (await readiness(server)) === 200);
});

testOnMysql("a server is not ready while its database is out of reach", async (t, mysql) => {
  const proxy = await MysqlProxy.to(t, mysql);
  const server = await serve(t, ...proxy.flags);
  const ada = await signIn(t, server, "Ada");
  proxy.cut();
  await assert.rejects(save(ada), { code: "unavailable" });
  assert.equal(await readiness(server), 503);
  proxy.restore();
  await until(async () => (await readiness(server)) === 200);
});

for (const canShrink of [true, false]) {
  test(`${canShrink ? "a new" : "an older"} database's files shrink when data expires`, async (t) => {
    const database = await withMatches(t, 20, 0.9, canShrink);
    assert.ok(bytesIn(database.folder) > 20 * MIB);
    await serve(t, ...database.flags);
    await until(() => bytesIn(database.folder) < 3 * MIB);
    assert.equal(await database.query("SELECT COUNT(*) FROM parlor_matches; PRAGMA integrity_check"), "32\nok");
  });
}

testWithMounts("an older database is served as it is if the disk has no room to rewrite it", async (t) => {
  const { server } = await onSmallDisk(t, (await withMatches(t, 16, 0, false)).folder);
  await server.prints(/cannot shrink.*no room/);
  await save(await signIn(t, server, "Ada"));
});

test("a backup of an older database can shrink", async (t) => {
  const [older, restored] = [await withMatches(t, 1, 0, false), new Sqlite(t)];
  await outputOf(t, "backup", join(restored.folder, "parlor.db"), ...older.flags);
  assert.deepEqual([await older.query("PRAGMA auto_vacuum"), await restored.query("PRAGMA auto_vacuum")], ["0", "2"]);
});
