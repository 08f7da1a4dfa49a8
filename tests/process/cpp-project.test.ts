import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { promisify } from "node:util";
import { record, signIn } from "../e2e/support/clients.js";
import { REPOSITORY } from "../e2e/support/process.js";
import { until } from "../e2e/support/until.js";
import { Server } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";
import { runTypeScript } from "./support/typescript-project.js";

declare module "@parlor/client" {
  interface Routes {
    "daily.claim": { args: object; result: { coins: number } };
  }
}

const GENERATED_CALL = `
import assert from "node:assert/strict";
import type { Client } from "@parlor/client";

export default async function (client: Client) {
  const coins: number = (await client.call("daily.claim", {})).coins;
  assert.equal(coins, 100);
}`;

const run = promisify(execFile);
const COMPILES = { timeout: 600_000 };

test("a C++ starter builds against the installed package, passes its test and is played", COMPILES, async (t) => {
  const prefix = scratchFolder(t);
  const project = join(scratchFolder(t), "noughts");
  await run("cmake", ["--install", join(REPOSITORY, "build/release"), "--prefix", prefix]);
  await run(join(prefix, "bin/parlor"), ["new", project, "--lang", "cpp"]);
  writeFileSync(join(project, "main.cpp"), readFileSync(join(REPOSITORY, "examples/daily/main.cpp")));
  await run("cmake", ["-B", "build", `-DCMAKE_PREFIX_PATH=${prefix}`], { cwd: project });
  await run("cmake", ["--build", "build"], { cwd: project });
  assert.match((await run(join(project, "build/game_test"))).stdout, /^[1-9]\d* matches finished/);

  const server = await new Server(t, ["--any-ports"], [join(project, "build/server")]).ready();
  const players = [await signIn(t, server, "Ada"), await signIn(t, server, "Lin")] as const;
  const { room } = await players[0].call("room.create", { game: "noughts" });
  await players[1].call("room.join", { room });
  for (const player of players) await player.call("room.ready", {});
  await until(() => players[0].room?.phase === "playing");
  for (const [move, cell] of [0, 3, 1, 4, 2].entries()) await players[move % 2]?.act({ do: "mark", cell });
  assert.deepEqual(players[0].room?.result?.winners, [0]);

  const messages = record(players[0], "message");
  assert.deepEqual(await players[0].call("daily.claim", {}), { coins: 100 });
  await assert.rejects(players[0].call("daily.claim", {}), { code: "already_claimed" });
  assert.deepEqual(messages, [{ name: "claimed", data: { coins: 100 } }]);

  const client = scratchFolder(t);
  await run(join(project, "build/server"), ["codegen", "--lang", "typescript", "--game", "daily", "--out", client]);
  writeFileSync(join(client, "main.ts"), GENERATED_CALL);
  await runTypeScript(t, client, server);
});

test("a wrong game gets one short error that names what is missing", COMPILES, async (t) => {
  const starter = readFileSync(join(REPOSITORY, "sdk/cpp/starter/game.h"), "utf8").replace("#pragma once", "");
  const file = join(scratchFolder(t), "wrong.cpp");
  for (const [right, wrong, complaint] of [
    ["static View view(", "static View veiw(", /a game needs: static View view/],
    ["PARLOR_FIELDS(Game::State, board, turn)", "", /Options, State and View, each with PARLOR_FIELDS/],
    ["};\nPARLOR_FIELDS(Mark, cell)", "int at = 0;\n};\nPARLOR_FIELDS(Mark, cell, at)", /cannot have a field named at/],
  ] as const) {
    const use = "#include <parlor/server.h>\nint main() { parlor::Server().add_game<Game>(); }";
    writeFileSync(file, `${starter.replace(right, wrong)}\n${use}`);
    const flags = ["-std=c++20", "-fsyntax-only", '-DGAME_NAME="wrong"', `-I${REPOSITORY}/include`, file];
    const { stderr } = await run("c++", flags).catch((failure) => failure);
    assert.match(stderr, complaint);
    assert.equal(stderr.match(/error: /g).length, 1, stderr);
    assert.ok(stderr.split("\n").length < 15, stderr);
  }
});
