// tests/fixtures/csharp-matches.db holds matches with their compiled rules, and is never made again. Those assemblies
// call Parlor.dll, so this fails if a change there would break what users have stored.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { signIn } from "../e2e/support/clients.js";
import { REPOSITORY } from "../e2e/support/process.js";
import { until } from "../e2e/support/until.js";
import { csharpStarter, csharpTest as test } from "./support/csharp.js";
import { outputOf, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";

const FINISHED_MATCH = "TdhuuWt_aZd_";

test("stored matches in C# replay and go on under the assemblies that are stored with them", async (t) => {
  // The folders hold tic-tac-toe, so only the database has the matches' rules.
  const { folder } = await csharpStarter(t);
  const games = scratchFolder(t);
  for (const game of ["probe", "snowball"]) cpSync(folder, join(games, game), { recursive: true });
  const data = scratchFolder(t);
  cpSync(join(REPOSITORY, "tests/fixtures/csharp-matches.db"), join(data, "parlor.db"));
  const flags = ["--games", games, "--data", data];

  const server = await serve(t, ...flags, "--set", "room.restart_wait_ms=0", "--set", "store.retention_days=36500");
  const watcher = await signIn(t, server, "Eve");
  await watcher.call("room.join", { room: "running", watch: true });
  assert.deepEqual(watcher.room?.view, { heard: ["Ada joined", "Lin joined"], count: 1, data: 0 });
  await watcher.call("room.leave", {});
  await watcher.call("room.join", { room: "ticking", watch: true });
  const stored = Number(watcher.room?.tick);
  assert.ok(stored > 90);
  await until(() => Number(watcher.room?.tick) > stored + 10);

  // The server has brought the database to the newest format, which this command needs.
  await outputOf(t, "replay", FINISHED_MATCH, ...flags);
});
