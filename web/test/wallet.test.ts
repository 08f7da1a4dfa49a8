import assert from "node:assert/strict";
import { test } from "node:test";
import type { Client, LedgerEntry } from "@parlor/client";
import { followWallet, isLedger, type Wallet } from "../src/wallet/use-wallet.js";

const change = (entry: number, currency: string, balance: number): LedgerEntry => ({
  entry,
  currency,
  amount: 1,
  balance,
  reason: "",
  time: 0,
});

/** The pushes arrive while `wallet.get` is on its way. */
async function balancesAfter(reply: unknown, ...pushes: LedgerEntry[]): Promise<Wallet["balances"] | undefined> {
  const answer = Promise.resolve(reply);
  let push = (_change: LedgerEntry) => {};
  let wallet: Wallet | undefined;
  const on = (_name: string, listener: typeof push) => {
    push = listener;
  };
  followWallet({ call: () => answer, on } as unknown as Client, (latest) => {
    wallet = latest;
  });
  for (const each of pushes) push(each);
  await answer;
  return wallet?.balances;
}

test("a balance is that of the latest entry, in whatever order the reply and the pushes come", async () => {
  const balances = await balancesAfter({ balances: { gold: 5, gems: 2 } }, change(9, "gold", 7), change(8, "gold", 6));
  assert.deepEqual(balances, [
    ["gems", 2],
    ["gold", 7],
  ]);
});

test("the replies of a server's own wallet module are not taken for a wallet or a ledger", async () => {
  for (const reply of [null, 7, {}, { balances: "12" }, { balances: [1] }, { balances: { gold: {} } }]) {
    assert.deepEqual(await balancesAfter(reply), []);
  }
  for (const reply of [null, {}, { entries: [null] }, { entries: [{ entry: 1 }] }]) assert.ok(!isLedger(reply));
  assert.ok(isLedger({ entries: [change(1, "gold", 1)], next: null }));
});
