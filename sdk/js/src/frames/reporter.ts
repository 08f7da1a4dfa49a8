import { sha256 } from "@noble/hashes/sha2";
import type { Client } from "../client.js";
import { ParlorError } from "../error.js";
import type { RoomView } from "../protocol.js";
import type { MatchCalls } from "./match-calls.js";
import type { FrameResult, FrameRules } from "./rules.js";
import { uploadSnapshot } from "./snapshots.js";

export function isPlaying(room: RoomView | null): boolean {
  return room?.phase === "playing" && room.seat !== null && !room.sitting_out.includes(room.seat);
}

/** Tells the server what a seat's simulation has come to: checksums, the snapshots that it asks for, and the result. */
export class Reporter<State> {
  readonly #client: Client;
  readonly #calls: MatchCalls;
  readonly #rules: Pick<FrameRules<State, unknown>, "save" | "checksum">;
  readonly #failed: (error: unknown) => void;
  #wanted?: number;

  constructor(
    client: Client,
    calls: MatchCalls,
    rules: Pick<FrameRules<State, unknown>, "save" | "checksum">,
    failed: (error: unknown) => void,
  ) {
    this.#client = client;
    this.#calls = calls;
    this.#rules = rules;
    this.#failed = failed;
  }

  /** Sends the state's checksum, and the state too if the server has asked for this frame's. */
  sendChecksum(frame: number, state: State): void {
    if (!isPlaying(this.#client.room)) return;
    try {
      // The copy lets the game reuse its buffer during an upload.
      const bytes = this.#rules.save && new Uint8Array(this.#rules.save(state));
      const checksum = bytes ? sha256(bytes) : this.#ownChecksumOf(state);
      if (checksum) this.#client.notify("room.checksum", [frame, checksum]);
      if (bytes && frame === this.#wanted) uploadSnapshot(this.#calls, { frame, bytes }).catch(this.#refused);
    } catch (error) {
      this.#failed(error);
    }
  }

  wantSnapshot(frame: number): void {
    this.#wanted = frame;
  }

  sendResult(frame: number, { winners, reason, scores, ranks }: FrameResult): void {
    const result = { winners, reason, scores: scores ?? null, ranks: ranks ?? null };
    if (isPlaying(this.#client.room)) this.#calls.call("room.report", { frame, result }).catch(this.#refused);
  }

  #ownChecksumOf(state: State): Uint8Array | null {
    if (!this.#rules.checksum) return null;
    const bytes = new Uint8Array(4);
    new DataView(bytes.buffer).setUint32(0, this.#rules.checksum(state), true);
    return bytes;
  }

  /** It is no fault that the others ended the match first, or that the server has asked another seat by now. */
  readonly #refused = (error: unknown): void => {
    const isUnwanted = error instanceof ParlorError && error.code === "not_wanted";
    if (isPlaying(this.#client.room) && !isUnwanted) this.#failed(error);
  };
}
