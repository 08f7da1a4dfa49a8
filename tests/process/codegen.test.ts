import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { REPOSITORY } from "../e2e/support/process.js";
import { boundedTest as test } from "./support/needs.js";
import { errorOf, outputOf, serve } from "./support/parlor.js";
import { scratchFolder } from "./support/scratch.js";
import { runTypeScript } from "./support/typescript-project.js";

const GENERATED = {
  "sdk/unity/Runtime/Core/Games": ["--lang", "csharp"],
  "sdk/unity/Runtime/Core/Routes": ["--lang", "csharp", "--sdk"],
  "sdk/js/src/games": ["--lang", "typescript"],
  "sdk/js/src/routes": ["--lang", "typescript", "--sdk"],
};
const ROUTES = join(REPOSITORY, "tests/fixtures/routes");

function sourcesIn(folder: string): Record<string, string> {
  const names = readdirSync(folder).filter((name) => !name.endsWith(".meta"));
  return Object.fromEntries(names.map((name) => [name, readFileSync(join(folder, name), "utf8")]));
}

for (const [folder, flags] of Object.entries(GENERATED)) {
  test(`${folder} is what the server generates (scripts/codegen renews it)`, async (t) => {
    const out = scratchFolder(t);
    await outputOf(t, "codegen", ...flags, "--out", out);
    assert.deepEqual(sourcesIn(join(REPOSITORY, folder)), sourcesIn(out));
  });
}

test("codegen writes only the games that are named, into a folder that it makes", async (t) => {
  const out = join(scratchFolder(t), "Assets", "My Game");
  await outputOf(t, "codegen", "--lang", "CSharp", "--game", "relay", "--game", "gomoku", "--out", out);
  assert.deepEqual(readdirSync(out).sort(), ["Gomoku.cs", "Relay.cs"]);
});

test("--game names a game, a module of routes, or both", async (t) => {
  const written = async (...flags: string[]) => {
    const out = scratchFolder(t);
    await outputOf(t, "codegen", "--lang", "csharp", "--games", ROUTES, "--out", out, ...flags);
    return readdirSync(out).sort();
  };
  assert.deepEqual(await written("--game", "poll"), ["PollCalls.cs"]);
  assert.deepEqual(await written("--game", "cards"), ["Cards.cs", "CardsCalls.cs"]);
  assert.deepEqual(await written("--game", "relay"), ["Relay.cs"]);
});

test("a program checks against the generated calls of Lua routes, and makes them", async (t) => {
  const project = scratchFolder(t);
  await outputOf(t, "codegen", "--lang", "typescript", "--games", ROUTES, "--out", project);
  writeFileSync(join(project, "main.ts"), readFileSync(join(ROUTES, "client.ts")));
  await runTypeScript(t, project, await serve(t, "--games", ROUTES));
});

test("a mistake in codegen's flags is an error that names it", async (t) => {
  const file = join(scratchFolder(t), "notes");
  writeFileSync(file, "");
  assert.match(await errorOf(t, "codegen"), /--lang is required/);
  assert.match(await errorOf(t, "codegen", "--lang", "java"), /java.*csharp,typescript/);
  assert.match(await errorOf(t, "codegen", "--lang", "csharp", "--game", "chess"), /"chess"; there are:.* gomoku/);
  assert.match(await errorOf(t, "codegen", "--lang", "csharp", "--out", file), /cannot write .*notes/);
});
