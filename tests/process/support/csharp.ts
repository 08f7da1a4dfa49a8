import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import type { Client } from "@parlor/client";
import { type Servers, signIn } from "../../e2e/support/clients.js";
import { REPOSITORY } from "../../e2e/support/process.js";
import { until } from "../../e2e/support/until.js";
import { testNeeding } from "./needs.js";
import { outputOf } from "./parlor.js";
import { scratchFolder } from "./scratch.js";

/** scripts/test sets DOTNET_ROOT if it has found or installed the SDK. */
export const csharpTest = testNeeding("the .NET 10 SDK in DOTNET_ROOT", Boolean(process.env.DOTNET_ROOT));

export interface CSharpStarter {
  games: string;
  folder: string;
  edit(from: string, to: string): void;
}

/** A folder for `--games` with the new C# game "noughts". */
export async function csharpStarter(t: TestContext): Promise<CSharpStarter> {
  const games = join(scratchFolder(t), "My 游戏");
  const folder = join(games, "noughts");
  await outputOf(t, "new", folder, "--lang", "csharp");
  return { games, folder, edit: (from, to) => editFiles(folder, ["Noughts.cs", from, to]) };
}

export type Edit = [file: string, from: string, to: string];

export function editFiles(folder: string, ...edits: Edit[]): void {
  for (const [file, from, to] of edits) {
    const text = readFileSync(join(folder, file), "utf8");
    if (!text.includes(from)) throw new Error(`${file} has no ${from}`);
    writeFileSync(join(folder, file), text.replace(from, to));
  }
}

/** Copies a game of tests/fixtures/csharp with these edits, and gives its folder. */
export function copyOfFixture(t: TestContext, game: string, ...edits: Edit[]): string {
  const folder = join(scratchFolder(t), game);
  cpSync(join(REPOSITORY, "tests/fixtures/csharp", game), folder, { recursive: true });
  editFiles(folder, ...edits);
  return folder;
}

/** Starts a match between two new guests. `room` has the other arguments of `room.create`. */
export async function startPair(t: TestContext, at: Servers, game: string, room = {}): Promise<[Client, Client]> {
  const players: [Client, Client] = [await signIn(t, at, "Ada"), await signIn(t, at, "Lin")];
  const created = await players[0].call("room.create", { game, ...room });
  await players[1].call("room.join", { room: created.room });
  await players[1].call("room.ready", {});
  await players[0].call("room.start", {});
  await until(() => players.every((player) => player.room?.phase === "playing"));
  return players;
}
