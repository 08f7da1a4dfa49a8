// The Unity package starts the server with Windows' own calls. scripts/check-windows runs them on .NET under Wine.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { promisify } from "node:util";
import { REPOSITORY } from "../e2e/support/process.js";
import { until } from "../e2e/support/until.js";
import { csharpTest as test } from "../process/support/csharp.js";
import { scratchFolder } from "../process/support/scratch.js";

const run = promisify(execFile);
const WINE = "/usr/lib/wine/wine64";
const SOURCES = ["sdk/unity/Runtime/Core", "sdk/unity/Runtime/Hosting", "sdk/unity/Editor/Core"];
const PROGRAM = join(REPOSITORY, "build/windows-launcher/WindowsLauncher.dll");

/** This and the next two are below the ports that the system picks. */
const PORT = 17420;

function firstIn(folder: string): string {
  return join(folder, readdirSync(folder).find((name) => name.startsWith("10.")) ?? assert.fail(folder));
}

async function compile(): Promise<void> {
  const root = String(process.env.LINUX_DOTNET_ROOT);
  const libraries = join(firstIn(join(root, "packs/Microsoft.NETCore.App.Ref")), "ref/net10.0");
  const references = readdirSync(libraries).filter((name) => name.endsWith(".dll"));
  mkdirSync(join(PROGRAM, ".."), { recursive: true });
  await run(join(root, "dotnet"), [
    join(firstIn(join(root, "sdk")), "Roslyn/bincore/csc.dll"),
    `-out:${PROGRAM}`,
    ...references.map((name) => `-r:${join(libraries, name)}`),
    ...SOURCES.map((folder) => `-recurse:${join(REPOSITORY, folder)}/*.cs`),
    join(REPOSITORY, "tests/unity/programs/WindowsLauncher.cs"),
    join(REPOSITORY, "tests/unity/support/Duelist.cs"),
  ]);
  const framework = { name: "Microsoft.NETCore.App", version: "10.0.0" };
  writeFileSync(PROGRAM.replace(/dll$/, "runtimeconfig.json"), JSON.stringify({ runtimeOptions: { framework } }));
}

let compiled: Promise<void> | undefined;

async function pass(t: TestContext, step: string): Promise<void> {
  compiled ??= compile();
  await compiled;
  const project = join(scratchFolder(t), "我的 游戏");
  mkdirSync(project);
  const dotnet = join(String(process.env.DOTNET_ROOT), "dotnet.exe");
  const args = [dotnet, `Z:${PROGRAM}`, step, `Z:${process.env.PARLOR_EXE}`, `Z:${project}`, String(PORT)];
  const { stdout, stderr } = await run(WINE, args, { signal: t.signal }).catch((killed) => killed);
  assert.match(stdout + stderr, /^passed\r?$/m);
}

test("arguments arrive intact, and a start that fails says why", (t) => pass(t, "start"));

test("the Editor's server is found, reattached, killed and stopped", (t) => pass(t, "edit"));

test("the client plays a duel over UDP, and returns to it after a crash", (t) => pass(t, "duel"));

test("a game hosts rules in C# from its bundle, and its server ends when the game is killed", async (t) => {
  await pass(t, "host");
  await until(() =>
    fetch(`http://127.0.0.1:${PORT}/`).then(
      () => false,
      () => true,
    ),
  );
});
