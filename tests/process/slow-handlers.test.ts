import assert from "node:assert/strict";
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { signIn } from "../e2e/support/clients.js";
import { until } from "../e2e/support/until.js";
import { Crowd } from "./support/crowd.js";
import { testOnSqlite } from "./support/database.js";
import { Deployment } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

declare module "@parlor/client" {
  interface Routes {
    "slow.count": { args: object; result: { total: number } };
  }
}

const ROOMS = 10;
const CALLERS = 3;
const KILLS = 4;

/** Each call adds one to a counter that all players share, and then keeps SQLite's write lock for a while. */
const ROUTES = `return { calls = { count = { run = function(context)
  local total = (context.load("total", context.everyone) or 0) + 1
  context.store("total", total, context.everyone)
  context.sql("INSERT INTO calls VALUES (?)", total)
  context.sql("WITH RECURSIVE c(x) AS (SELECT 1 UNION ALL SELECT x + 1 FROM c WHERE x < 200000) SELECT COUNT(*) FROM c")
  return { total = total }
end } }, tables = { "CREATE TABLE calls (total BIGINT)" } }`;

testOnSqlite("kill -9 beside slow handlers loses no move, and runs each handler once", async (t, db) => {
  const games = scratchFolder(t);
  mkdirSync(join(games, "slow"));
  writeFileSync(join(games, "slow", "routes.lua"), ROUTES);
  const deployment = await Deployment.of(t, ...db.flags, "--games", games, "--unthrottled", "127.0.0.1");
  const crowd = await Crowd.seat(t, deployment, ROOMS);
  const callers = await Promise.all(Array.from({ length: CALLERS }, () => signIn(t, deployment, "Caller")));
  const overflowLog = join(db.folder, "parlor.db-overflow");

  const totals: number[] = [];
  let isCalling = true;
  const calling = Promise.all(
    callers.map(async (caller) => {
      while (isCalling) totals.push((await caller.call("slow.count", {})).total);
    }),
  );
  await crowd.playDuring(async () => {
    for (let kill = 0; kill < KILLS; kill++) {
      await until(() => existsSync(overflowLog));
      await crowd.advances(3 + kill);
      await deployment.restart("SIGKILL");
    }
    isCalling = false;
    await calling;
  });

  totals.sort((one, other) => one - other);
  assert.deepEqual(
    totals,
    totals.map((_, index) => index + 1),
  );
  await deployment.stop("SIGTERM");
  assert.equal(await db.query("SELECT COUNT(*), MAX(total) FROM calls"), `${totals.length}\t${totals.length}`);
  assert.ok(!existsSync(overflowLog));
});
