import type { FramePush } from "../protocol.js";
import { type MatchCalls, RETRY_MS } from "./match-calls.js";
import { downloadSnapshot, type Snapshot } from "./snapshots.js";

/** Pushed frames beyond this many are dropped, and fetched when they are needed. */
const MAX_WAITING = 4096;
/** The next page is asked for while this many frames are still waiting, so that the simulation need not pause. */
const READ_AHEAD = 1024;
/** Fewer missing frames than this cost less than a snapshot, and show what happened. */
const SNAPSHOT_GAP = 300;

interface FeedOwner {
  /** Absent if the game cannot restore a snapshot. */
  restore?(snapshot: Snapshot): void;
  fetched(): void;
  failed(error: unknown): void;
}

/** Gives out a match's frames in order, each once. It fetches those that were not pushed, or skips them by a snapshot. */
export class Feed {
  readonly #calls: MatchCalls;
  readonly #owner: FeedOwner;
  readonly #waiting = new Map<number, FramePush>();
  #taken = 0;
  /** Every frame up to this one is taken or waiting. */
  #complete = 0;
  #newest = 0;
  #isFetching = false;
  /** The time of `performance.now()` before which a page that did not come is not asked for again. */
  #retryAt = 0;
  #wasRefused = false;
  #triedSnapshot = false;

  constructor(calls: MatchCalls, owner: FeedOwner) {
    this.#calls = calls;
    this.#owner = owner;
  }

  /** The last frame that is known to exist. */
  get newest(): number {
    return this.#newest;
  }

  /** The frames up to this one exist, though they may not have been pushed. */
  extendTo(newest: number): void {
    this.#newest = Math.max(this.#newest, newest);
  }

  pushed(frame: FramePush): void {
    this.#newest = Math.max(this.#newest, frame[0]);
    if (this.#waiting.size < MAX_WAITING) this.#keep(frame);
  }

  take(): FramePush | undefined {
    const frame = this.#waiting.get(this.#taken + 1);
    if (frame) this.#waiting.delete(++this.#taken);
    return frame;
  }

  /** Starts to fetch what is missing, if anything is. */
  async fill(): Promise<void> {
    if (this.#complete >= this.#newest) this.#triedSnapshot = false;
    const isDue = this.#complete < this.#newest && this.#complete - this.#taken < READ_AHEAD;
    if (!isDue || this.#isFetching || performance.now() < this.#retryAt) return;
    this.#isFetching = true;
    const isFar = this.#taken === 0 || this.#newest - this.#complete > SNAPSHOT_GAP;
    if (this.#owner.restore && isFar && !this.#triedSnapshot) await this.#fetchSnapshot();
    else await this.#fetchPage();
    this.#isFetching = false;
    this.#owner.fetched();
  }

  /** If this fails, the pages still lead to the same state. */
  async #fetchSnapshot(): Promise<void> {
    this.#triedSnapshot = true;
    try {
      const snapshot = await downloadSnapshot(this.#calls, this.#complete);
      if (!snapshot || snapshot.frame <= this.#taken) return;
      this.#skipTo(snapshot);
    } catch (error) {
      this.#owner.failed(error);
    }
  }

  #skipTo(snapshot: Snapshot): void {
    this.#owner.restore?.(snapshot);
    for (const number of this.#waiting.keys()) {
      if (number <= snapshot.frame) this.#waiting.delete(number);
    }
    this.#taken = snapshot.frame;
    this.#completeFrom(snapshot.frame);
  }

  async #fetchPage(): Promise<void> {
    const from = this.#complete + 1;
    try {
      const { frames } = await this.#calls.call("room.frames", { from });
      for (const frame of frames) this.#keep(frame as FramePush);
      this.#wasRefused = false;
    } catch (error) {
      // A refusal that lasts is reported only once.
      if (!this.#wasRefused) this.#owner.failed(error);
      this.#wasRefused = true;
    }
    if (this.#complete < from) this.#retryAt = performance.now() + RETRY_MS;
  }

  #keep(frame: FramePush): void {
    if (frame[0] <= this.#complete) return;
    this.#waiting.set(frame[0], frame);
    this.#completeFrom(this.#complete);
  }

  #completeFrom(frame: number): void {
    this.#complete = frame;
    while (this.#waiting.has(this.#complete + 1)) ++this.#complete;
    this.#newest = Math.max(this.#newest, this.#complete);
  }
}
