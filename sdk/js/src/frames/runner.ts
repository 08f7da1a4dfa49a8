import type { Client, ClientEvents } from "../client.js";
import { Emitter } from "../emitter.js";
import { isMap } from "../plain-map.js";
import type { RoomView } from "../protocol.js";
import { emitError, type FrameEvents, type FrameView, Match } from "./match.js";
import { isPlaying } from "./reporter.js";
import type { FrameResult, FrameRules } from "./rules.js";

export interface FrameRunnerOptions {
  /** How long one `update` may go on running frames. It always runs one that is due. The default is 8. */
  budgetMs?: number;
}

/**
 * Runs a frame-sync game on the frames of the client's room. It follows the client through resumes, rematches and
 * rooms until it is closed.
 */
export class FrameRunner<State, Input> {
  readonly #client: Client;
  readonly #rules: FrameRules<State, Input>;
  readonly #budgetMs: number;
  readonly #events = new Emitter<FrameEvents<State, Input>>();
  readonly #listeners: (() => void)[];
  /** The room as it first showed its match. It is kept also if `start` threw, so that this is tried only once. */
  #shown: RoomView<FrameView> | null = null;
  #match?: Match<State, Input>;

  constructor(client: Client, rules: FrameRules<State, Input>, { budgetMs = 8 }: FrameRunnerOptions = {}) {
    if (!(budgetMs >= 0)) throw new TypeError("budgetMs must be a number from 0");
    if (!rules.isInput) throw new TypeError("the rules need isInput, which says what an input may be");
    if (rules.restore && !rules.save) throw new TypeError("rules that have restore need save too");
    this.#client = client;
    this.#rules = rules;
    this.#budgetMs = budgetMs;
    this.#listeners = [
      client.on("view", (room) => {
        this.#follow(room);
        this.#match?.resumed(room.tick);
      }),
      client.on("room", (room) => {
        this.#follow(room);
        if (room && room.phase !== "playing") this.#match?.ended(room.tick);
      }),
      client.on("frame", (frame) => this.#match?.pushed(frame)),
      client.on("event", (event) => this.#announced(event)),
    ];
    this.#follow(client.room);
  }

  /** The state after `frame`. Null unless the room shows a match, which may be over. */
  get state(): State | null {
    return this.#match ? this.#match.simulation.state : null;
  }

  /** The last frame that was run. */
  get frame(): number {
    return this.#match?.simulation.frame ?? 0;
  }

  /** The moment to draw, from 0 for the state before `frame` to 1 for the state after it. */
  get fraction(): number {
    return this.#match?.fraction ?? 1;
  }

  /** How many frames are known to exist, and have not been run. */
  get behind(): number {
    return this.#match?.behind ?? 0;
  }

  /** Whether the frames that are being run are old, so that their sounds and effects are best left out. */
  get isCatchingUp(): boolean {
    return this.#match?.isCatchingUp ?? false;
  }

  /** What the rules returned, once they have finished the match. */
  get result(): FrameResult | null {
    return this.#match?.simulation.result ?? null;
  }

  /** Adds a listener, and returns the function that removes it. */
  on<Name extends keyof FrameEvents<State, Input>>(
    name: Name,
    listener: (data: FrameEvents<State, Input>[Name]) => void,
  ): () => void {
    return this.#events.on(name, listener);
  }

  /** Runs the frames that are due at a time of `performance.now()`. Call it before each drawing. */
  update(now: number): void {
    this.#match?.update(now);
  }

  /** Sends an input for a coming frame. Returns false, having dropped it, unless the client is online and playing. */
  send(input: Input): boolean {
    const room = this.#client.room;
    // The inputs of that whole wait would go into the first frame.
    const waitsForLoading = showsFrames(room) && room.view.loading.length > 0 && this.frame + this.behind === 0;
    return isPlaying(room) && !waitsForLoading && this.#client.notify("room.input", input);
  }

  close(): void {
    for (const remove of this.#listeners) remove();
    this.#follow(null);
  }

  #follow(room: RoomView | null): void {
    const shown = showsFrames(room) ? room : null;
    if (shown && this.#shown && isSameMatch(shown, this.#shown)) return;
    this.#shown = shown;
    this.#match?.close();
    this.#match = undefined;
    if (!shown) return;
    try {
      this.#match = new Match(this.#client, shown, this.#rules, this.#events, this.#budgetMs);
    } catch (error) {
      // The event waits, so that a runner which is made during a match has its listeners.
      queueMicrotask(() => emitError(this.#events, error));
    }
  }

  #announced({ name, data }: ClientEvents["event"]): void {
    if (!this.#match) return;
    if (name === "snapshot_wanted") this.#match.wantSnapshot((data as { frame: number }).frame);
    if (name !== "divergence") return;
    if (this.#events.has("divergence"))
      this.#events.emit("divergence", data as FrameEvents<State, Input>["divergence"]);
    else console.warn("the players' states differ, so the rules are not deterministic or someone cheats:", data);
  }
}

/** A room's id can be used again, so its seed is compared too. */
function isSameMatch(a: RoomView<FrameView>, b: RoomView<FrameView>): boolean {
  return a.room === b.room && a.match === b.match && a.view.seed === b.view.seed;
}

function showsFrames(room: RoomView | null): room is RoomView<FrameView> {
  return room !== null && room.phase !== "waiting" && isMap(room.view) && "checksum_interval" in room.view;
}
