import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { TestContext } from "node:test";
import type { Client } from "@parlor/client";
import { REPOSITORY } from "../../e2e/support/process.js";
import { scratchFolder } from "./scratch.js";

export function example(name: string): string {
  return join(REPOSITORY, "examples", name);
}

/** Copies an example, and replaces one piece of text in one of its files. */
export function changedExample(t: TestContext, name: string, file: string, from: string, to: string): string {
  const folder = join(scratchFolder(t), name);
  cpSync(example(name), folder, { recursive: true });
  const source = readFileSync(join(folder, file), "utf8");
  assert.ok(source.includes(from), `${file} no longer has: ${from}`);
  writeFileSync(join(folder, file), source.replace(from, to));
  return folder;
}

/** Calls a route for which no types were generated. */
export function callOwn<Result>(client: Client, route: string, args: object = {}): Promise<Result> {
  return client.call(route as "room.act", args) as Promise<Result>;
}

export async function balanceOf(client: Client, currency: string): Promise<number> {
  return (await client.call("wallet.get", {})).balances[currency] ?? 0;
}

/** Gives each change as its reason and its amount, the oldest first. */
export async function ledgerOf(client: Client): Promise<[string, number][]> {
  const { entries } = await client.call("wallet.ledger", {});
  return [...entries].sort((one, other) => one.entry - other.entry).map(({ reason, amount }) => [reason, amount]);
}
