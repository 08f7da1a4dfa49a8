import assert from "node:assert/strict";
import { symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import { pathToFileURL } from "node:url";
import { signIn } from "../../e2e/support/clients.js";
import { REPOSITORY } from "../../e2e/support/process.js";
import type { Endpoint } from "../../e2e/support/server.js";
import { Parlor } from "./parlor.js";

/** Checks the types of each file in the folder. Then it calls the default export of `main.ts` with a signed-in client. */
export async function runTypeScript(t: TestContext, folder: string, server: Endpoint): Promise<void> {
  const config = { extends: join(REPOSITORY, "tsconfig.json"), include: ["."] };
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify(config));
  writeFileSync(join(folder, "package.json"), JSON.stringify({ type: "module" }));
  symlinkSync(join(REPOSITORY, "node_modules"), join(folder, "node_modules"));

  const compiler = new Parlor(t, ["--project", folder], [join(REPOSITORY, "node_modules/.bin/tsc")]);
  assert.equal(await compiler.ended, 0, compiler.stdout);
  const main = await import(pathToFileURL(join(folder, "main.ts")).href);
  await main.default(await signIn(t, server, "Ada"));
}
