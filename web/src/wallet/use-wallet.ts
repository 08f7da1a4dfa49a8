// A server's own module named `wallet` hides Parlor's routes, so no reply here is trusted to have their shape.

import { type Client, type Ledger, type LedgerEntry, ParlorError } from "@parlor/client";
import { useLayoutEffect, useState } from "preact/hooks";

export interface Wallet {
  /** In the order of the currencies' names. It is empty for a player who has no wallet. */
  balances: [currency: string, balance: number][];
  /** The number of the latest change that was pushed, or 0. */
  lastEntry: number;
}

const NO_WALLET: Wallet = { balances: [], lastEntry: 0 };

export function useWallet(client: Client): Wallet {
  const [wallet, setWallet] = useState(NO_WALLET);
  const player = client.identity?.player;
  // Changes may have been missed while the link was down.
  const online = client.status.state === "online";
  // biome-ignore lint/correctness/useExhaustiveDependencies: another player has another wallet
  useLayoutEffect(() => setWallet(NO_WALLET), [player]);
  useLayoutEffect(() => (player && online ? followWallet(client, setWallet) : undefined), [client, player, online]);
  return wallet;
}

/** Returns the function that stops it. */
export function followWallet(client: Pick<Client, "call" | "on">, changed: (wallet: Wallet) => void): () => void {
  let loaded: Wallet["balances"] = [];
  let stopped = false;
  const pushed = new Map<string, LedgerEntry>();

  // Each change from now on is pushed, so a currency's latest push is never behind the reply for long.
  const report = () => {
    const balances = new Map(loaded);
    for (const { currency, balance } of pushed.values()) balances.set(currency, balance);
    const lastEntry = Math.max(0, ...[...pushed.values()].map(({ entry }) => entry));
    if (!stopped) changed({ balances: [...balances].sort(([one], [other]) => one.localeCompare(other)), lastEntry });
  };
  const stopListening = client.on("wallet", (change) => {
    if (change.entry > (pushed.get(change.currency)?.entry ?? 0)) pushed.set(change.currency, change);
    report();
  });
  client.call("wallet.get", {}).then((reply) => {
    loaded = balancesIn(reply);
    report();
  }, ignoreRefusal);

  return () => {
    stopped = true;
    stopListening();
  };
}

export function isLedger(reply: unknown): reply is Ledger {
  const entries = (reply as Partial<Ledger> | null)?.entries;
  const isEntry = (row: Partial<LedgerEntry> | null) =>
    [row?.entry, row?.amount, row?.balance, row?.time].every(Number.isFinite) &&
    [row?.currency, row?.reason].every((field) => typeof field === "string");
  return Array.isArray(entries) && entries.every(isEntry);
}

function balancesIn(reply: unknown): Wallet["balances"] {
  const balances = (reply as { balances?: unknown } | null)?.balances;
  if (typeof balances !== "object" || balances === null || Array.isArray(balances)) return [];
  return Object.entries(balances).filter(([, balance]) => typeof balance === "number");
}

function ignoreRefusal(error: unknown): void {
  if (!(error instanceof ParlorError)) throw error;
}
