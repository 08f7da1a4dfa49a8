import type { Client } from "../client.js";
import type { Emitter } from "../emitter.js";
import { ParlorError } from "../error.js";
import { JitterBuffer } from "../jitter-buffer.js";
import type { FramePush, RoomView } from "../protocol.js";
import { Feed } from "./feed.js";
import { MatchCalls } from "./match-calls.js";
import { Reporter } from "./reporter.js";
import type { Frame, FrameResult, FrameRules, FrameSetup } from "./rules.js";
import { Simulation } from "./simulation.js";
import { areSameBytes, type Snapshot } from "./snapshots.js";

/** Without an update for this long the tab is hidden, and frames are run as they come, so that the seat still reports. */
const HIDDEN_MS = 1000;
/** The jitter buffer never lags as much as this and two frames. */
const CATCH_UP_SECONDS = 0.5;
/** The server counts a checksum for twice this long, so older ones are not worth their cost while catching up. */
const CHECKSUM_SECONDS = 5;

export interface FrameEvents<State, Input> {
  /** A match has begun, and this is its state before frame 1. */
  start: State;
  /** A frame was run. */
  step: Frame<Input>;
  /** A snapshot replaced the state, so the frames before it get no `step`. */
  restore: State;
  /** The rules finished the match. What counts is the room's `result`, which needs a majority. */
  finish: FrameResult;
  /** The checksums of these seats were not the majority's. */
  divergence: { frame: number; seats: number[] };
  /** The rules threw, a snapshot was bad, or the server refused one of the runner's calls. */
  error: unknown;
}

/** What a frame-sync game shows. */
export interface FrameView {
  readonly seed: number;
  readonly checksum_interval: number;
  readonly judged: boolean;
  readonly loading: readonly number[];
}

export function emitError<State, Input>(events: Emitter<FrameEvents<State, Input>>, error: unknown): void {
  if (events.has("error")) events.emit("error", error);
  else console.error(error);
}

function setupOf({ view, seats, teams, options }: RoomView<FrameView>): FrameSetup {
  // A game that the server judges has only its own options.
  return { seed: view.seed, seats: seats.length, teams, options: view.judged ? options : (options.options ?? null) };
}

/** One match of a `FrameRunner`. */
export class Match<State, Input> {
  readonly #room: RoomView<FrameView>;
  readonly #rules: FrameRules<State, Input>;
  readonly #events: Emitter<FrameEvents<State, Input>>;
  readonly #budgetMs: number;
  readonly #calls: MatchCalls;
  readonly #feed: Feed;
  readonly #reporter: Reporter<State>;
  readonly #buffer = new JitterBuffer();
  readonly simulation: Simulation<State, Input>;
  #hasStarted = false;
  #updatedAt = performance.now();
  /** The moment to draw, in frames. */
  #position = 0;

  constructor(
    client: Client,
    room: RoomView<FrameView>,
    rules: FrameRules<State, Input>,
    events: Emitter<FrameEvents<State, Input>>,
    budgetMs: number,
  ) {
    const failed = (error: unknown) => this.#failed(error);
    this.#room = room;
    this.#rules = rules;
    this.#events = events;
    this.#budgetMs = budgetMs;
    this.#calls = new MatchCalls(client);
    this.#reporter = new Reporter(client, this.#calls, rules, failed);
    this.#feed = new Feed(this.#calls, {
      restore: rules.restore && ((snapshot) => this.#restore(snapshot)),
      fetched: () => this.#fetched(),
      failed,
    });
    this.#feed.extendTo(room.tick);
    this.simulation = new Simulation(rules, setupOf(room), failed);
  }

  get behind(): number {
    return this.simulation.result ? 0 : this.#feed.newest - this.simulation.frame;
  }

  get isCatchingUp(): boolean {
    return this.behind > 2 + CATCH_UP_SECONDS * this.#room.tick_rate;
  }

  get fraction(): number {
    return Math.max(0, Math.min(this.#position - this.simulation.frame + 1, 1));
  }

  update(now: number): void {
    this.#updatedAt = performance.now();
    this.#runTo(this.#buffer.at(now, this.#feed.newest));
  }

  pushed(frame: FramePush): void {
    this.#buffer.arrived(performance.now(), frame[0], this.#room.tick_rate);
    this.#feed.pushed(frame);
    this.#runIfHidden();
  }

  /** A whole view came. The server may have restarted, and lost a report. */
  resumed(newest: number): void {
    this.#buffer.restart();
    this.#feed.extendTo(newest);
    const { frame, result } = this.simulation;
    if (result) this.#reporter.sendResult(frame, result);
    this.#runIfHidden();
  }

  /** The patch that ends a match names its last frame, even if that was never pushed. */
  ended(last: number): void {
    this.#feed.extendTo(last);
    this.#runIfHidden();
  }

  wantSnapshot(frame: number): void {
    this.#reporter.wantSnapshot(frame);
  }

  close(): void {
    this.#calls.close();
  }

  #fetched(): void {
    this.#runIfHidden();
    this.#fill();
  }

  #fill(): void {
    if (this.#isRunning) this.#feed.fill();
  }

  get #isRunning(): boolean {
    return !this.#calls.isClosed && !this.simulation.result;
  }

  #runIfHidden(): void {
    if (performance.now() - this.#updatedAt > HIDDEN_MS) this.#runTo(this.#feed.newest);
  }

  #runTo(position: number): void {
    // The event waits until now, so that a runner which is made during a match has its listeners.
    if (!this.#hasStarted) {
      this.#hasStarted = true;
      this.#events.emit("start", this.simulation.state);
    }
    this.#position = position;
    const deadline = performance.now() + this.#budgetMs;
    while (this.#isRunning && this.simulation.frame < position) {
      const frame = this.#feed.take();
      if (!frame) break;
      this.#step(frame);
      if (performance.now() >= deadline) break;
    }
    this.#fill();
  }

  #step(pushed: FramePush): void {
    const frame = this.simulation.step(pushed);
    const { state, result } = this.simulation;
    // The last frame has no checksum, so that no snapshot is of a match that has finished.
    if (result) this.#reporter.sendResult(frame.number, result);
    else if (this.#needsChecksum(frame.number)) this.#reporter.sendChecksum(frame.number, state);
    this.#events.emit("step", frame);
    if (result) this.#events.emit("finish", result);
  }

  #needsChecksum(frame: number): boolean {
    return frame % this.#room.view.checksum_interval === 0 && this.behind <= CHECKSUM_SECONDS * this.#room.tick_rate;
  }

  #restore({ frame, bytes }: Snapshot): void {
    if (!this.#rules.restore || !this.#rules.save) return;
    const state = this.#rules.restore(bytes);
    if (!areSameBytes(this.#rules.save(state), bytes)) {
      throw new ParlorError("bad_snapshot", "after restore, save gave other bytes than restore had read");
    }
    this.simulation.state = state;
    this.simulation.frame = frame;
    this.#events.emit("restore", this.simulation.state);
  }

  #failed(error: unknown): void {
    if (!this.#calls.isClosed) emitError(this.#events, error);
  }
}
