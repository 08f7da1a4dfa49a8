// The Lua of the how-to pages is that of the examples, and their other code compiles.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { promisify } from "node:util";
import { REPOSITORY } from "../e2e/support/process.js";
import { example } from "./support/examples.js";
import { boundedTest as test } from "./support/needs.js";
import { scratchFolder } from "./support/scratch.js";

const PAGES = ["tables", "teams", "buy-in", "wallets", "webhooks", "requests", "jobs", "client-version"];

function blocksIn(language: string): string[] {
  const pages = PAGES.map((page) => readFileSync(join(REPOSITORY, `docs/how-to/${page}.md`), "utf8")).join("");
  const blocks = [...pages.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, "gs"))].map((match) => match[1] ?? "");
  assert.ok(blocks.length > 0);
  return blocks;
}

function write(t: TestContext, name: string, text: string): string {
  const path = join(scratchFolder(t), name);
  writeFileSync(path, text);
  return path;
}

async function compile(compiler: string, ...args: string[]): Promise<void> {
  await promisify(execFile)(compiler, args, { cwd: REPOSITORY }).catch((error) =>
    assert.fail(error.message + error.stdout),
  );
}

test("the Lua is quoted from the examples", async () => {
  const unindented = (text: string) => text.replace(/^ +/gm, "");
  const sources = ["holdem", "arena"].flatMap((name) =>
    readdirSync(example(name)).map((file) => unindented(readFileSync(join(example(name), file), "utf8"))),
  );
  for (const block of blocksIn("lua")) {
    assert.ok(
      sources.some((source) => source.includes(unindented(block))),
      block,
    );
  }
});

test("the C++ compiles", async (t) => {
  const source = write(t, "pages.cpp", `#include <parlor/server.h>\n${blocksIn("cpp").join("\n")}`);
  await compile("c++", "-std=c++20", "-fsyntax-only", "-Iinclude", source);
});

test("the TypeScript compiles", async (t) => {
  const source = write(
    t,
    "pages.mts",
    `import { Client, teamOf } from ${JSON.stringify(join(REPOSITORY, "sdk/js/src/index.js"))};
     declare const client: Client, ada: Client, lin: Client;
     ${blocksIn("ts")
       .map((block) => `{ ${block} }`)
       .join("\n")}`,
  );
  const project = { extends: join(REPOSITORY, "tsconfig.json"), compilerOptions: { types: [] }, include: [source] };
  await compile("npx", "tsc", "--project", write(t, "tsconfig.json", JSON.stringify(project)));
});

test("the C# compiles", async (t) => {
  const source = write(
    t,
    "Pages.cs",
    `using System.Linq; using Parlor; using UnityEngine;
     class Pages {
       async void Run(Client client, Client ada, Client lin) {
         ${blocksIn("csharp")
           .map((block) => `{ ${block} }`)
           .join("\n")}
       }
     }`,
  );
  const folders = ["sdk/unity/Runtime/Core", "sdk/unity/Runtime/Unity", "tests/unity/stubs/UnityEngine"];
  const sources = folders.map((folder) => `-recurse:${folder}/*.cs`);
  await compile("mcs", "-langversion:7.2", "-target:library", `-out:${source}.dll`, source, ...sources);
});
