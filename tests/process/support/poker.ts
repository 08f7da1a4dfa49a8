// Players of examples/holdem, and a count of its chips.
import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { decode } from "@msgpack/msgpack";
import type { Client } from "@parlor/client";
import { type Servers, signIn } from "../../e2e/support/clients.js";
import { until } from "../../e2e/support/until.js";
import type { Database } from "./database.js";

const CHECKSUM_BYTES = 8;

export interface PokerView {
  players: ({ stack: number; bet: number; in_hand: boolean; cards: string[]; shown: string | null } | null)[];
  board: string[];
  pot: number;
  turn: number | null;
  hands_left: number;
  to_call: number;
  raise: { least: number; most: number } | null;
}

export function viewOf(client: Client): PokerView {
  assert.ok(client.room);
  return client.room.view as PokerView;
}

export function hasTurn(client: Client): boolean {
  return client.room?.phase === "playing" && viewOf(client).turn === client.room.seat;
}

/** Waits for the player's turn, and then makes the move. A number is a raise to that much. */
export async function play(client: Client, move: "fold" | "call" | number): Promise<void> {
  await until(() => hasTurn(client));
  await client.act(typeof move === "number" ? { do: "raise", to: move } : { do: move });
}

interface Table {
  hands?: number;
  bots?: number;
  room?: string;
  turn_ms?: number;
}

/** Seats a guest for each buy-in, and waits for the first hand. The first of them has the button. */
export async function openTable<const BuyIns extends readonly number[]>(
  t: TestContext,
  at: Servers,
  buyIns: BuyIns,
  { hands = 1, bots = 0, room = "table", turn_ms = 0 }: Table = {},
): Promise<{ -readonly [Index in keyof BuyIns]: Client }> {
  const players: Client[] = [];
  for (const [seat, buy_in] of buyIns.entries()) {
    const player = await signIn(t, at, `Player ${seat}`);
    const entry = { room, args: { buy_in } };
    if (seat === 0) {
      await player.call("room.create", { ...entry, game: "holdem", options: { hands, pause_ms: 0 }, turn_ms });
    } else {
      await player.call("room.join", entry);
      await player.call("room.ready", {});
    }
    players.push(player);
  }
  for (let bot = 0; bot < bots; bot++) await players[0]?.call("room.add_bot", {});
  await players[0]?.call("room.start", {});
  await until(() => players.every((player) => viewOf(player).pot > 0));
  return players as never;
}

/**
 * Checks that wallets and seats together hold just the chips that were given out, and returns those in seats. One
 * statement reads it all, so this holds at any moment.
 */
export async function auditChips(database: Database): Promise<number> {
  const rows = await database.query(`
    SELECT 'wallet', HEX(player), balance FROM parlor_wallets
    UNION ALL SELECT 'given', HEX(player), amount FROM parlor_ledger WHERE reason IN ('welcome', 'top-up', 'refill')
    UNION ALL SELECT 'seat', HEX(data), 0 FROM parlor_tasks WHERE kind = 'exit'`);
  const sums = { wallet: 0, given: 0, seat: 0 };
  for (const row of rows.split("\n")) {
    const [kind, hex, amount] = row.split("\t") as [keyof typeof sums, string, string];
    sums[kind] += kind === "seat" ? chipsInSealed(Buffer.from(hex, "hex")) : Number(amount);
  }
  assert.ok(sums.given > 0);
  assert.equal(sums.wallet + sums.seat, sums.given, rows);
  return sums.seat;
}

function chipsInSealed(sealed: Buffer): number {
  return (decode(sealed.subarray(CHECKSUM_BYTES)) as { chips: number }).chips;
}
