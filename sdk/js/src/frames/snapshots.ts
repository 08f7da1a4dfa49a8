// Snapshots travel in pieces, so that no message is large.

import { sha256 } from "@noble/hashes/sha2";
import { ParlorError } from "../error.js";
import type { MatchCalls } from "./match-calls.js";

const PIECE_BYTES = 32 * 1024;

export interface Snapshot {
  readonly frame: number;
  readonly bytes: Uint8Array;
}

export function areSameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, index) => byte === b[index]);
}

export async function uploadSnapshot(calls: MatchCalls, { frame, bytes }: Snapshot): Promise<void> {
  for (let offset = 0; offset < bytes.length; offset += PIECE_BYTES) {
    const data = bytes.subarray(offset, offset + PIECE_BYTES);
    await calls.call("room.put_snapshot", { frame, size: bytes.length, offset, data });
  }
}

/** Resolves to null if the room has no snapshot later than `after`, or replaces it meanwhile. */
export async function downloadSnapshot(calls: MatchCalls, after: number): Promise<Snapshot | null> {
  let piece = await calls.call("room.snapshot", {});
  const { frame, size } = piece;
  if (frame <= after) return null;
  const bytes = new Uint8Array(size);
  for (let offset = 0; ; piece = await calls.call("room.snapshot", { frame, offset })) {
    const data = piece.data as Uint8Array;
    if (piece.frame !== frame || data.length === 0) return null;
    bytes.set(data, offset);
    offset += data.length;
    if (offset < size) continue;
    if (areSameBytes(sha256(bytes), piece.checksum as Uint8Array)) return { frame, bytes };
    throw new ParlorError("bad_snapshot", "a snapshot does not have its checksum");
  }
}
