import type { Client } from "./client.js";
import { Pacer } from "./pacer.js";
import type { RoomView, Tick } from "./protocol.js";

/** Far more than are in flight on any playable link. Only controls that the server refuses pile up this high. */
const MAX_UNACKNOWLEDGED = 256;

/** What a game tells a `Predictor`. `State` is plain data: the part of the view that the player's controls decide. */
export interface PredictorRules<View, State, Control> {
  /** With `patches: "in-place"` it must return a copy, because the predictor keeps the state past the next tick. */
  own(view: View, seat: number): State;
  /** The same step as the server takes. It runs many times for one control, so it must change nothing. */
  step(state: State, control: Control): State;
  /** The state `part` of the way, 0 to 1, from one to the next. */
  blend(from: State, to: State, part: number): State;
}

/**
 * Moves the player at once. It sends one control a step, and applies those that the server has not yet acknowledged to
 * the server's latest state. It rests while the client has no seat in a running match.
 */
export class Predictor<View, State, Control> {
  readonly #client: Client;
  readonly #rules: PredictorRules<View, State, Control>;
  readonly #listeners: (() => void)[];
  #pacer = new Pacer();
  #unacknowledged: { seq: number; control: Control }[] = [];
  #match?: number;
  #states?: { before: State; latest: State };
  #corrections = 0;

  constructor(client: Client, rules: PredictorRules<View, State, Control>) {
    this.#client = client;
    this.#rules = rules;
    this.#listeners = [
      client.on("view", () => this.#restart()),
      client.on("room", (room) => this.#reconcile(room)),
      client.on("tick", (tick) => this.#ticked(tick)),
    ];
    this.#reconcile(client.room);
  }

  /** The state after the last step. Null without a seat in a match; when a match ends, it stays as it was. */
  get state(): State | null {
    return this.#states?.latest ?? null;
  }

  /** How often the server's state has changed the prediction. */
  get corrections(): number {
    return this.#corrections;
  }

  /** Whether to take a step now. On each frame: `while (predictor.due(now)) predictor.step(control, seen)`. */
  due(now: number): boolean {
    return this.#states !== undefined && this.#client.room?.phase === "playing" && this.#pacer.due(now);
  }

  /** Sends a control and applies it. `seen` is the tick at which the screen shows the others. */
  step(control: Control, seen: number): void {
    if (!this.#states) return;
    const { latest } = this.#states;
    const seq = this.#client.control(control, seen);
    if (seq !== null) this.#unacknowledged = [...this.#unacknowledged.slice(1 - MAX_UNACKNOWLEDGED), { seq, control }];
    this.#states = { before: latest, latest: seq === null ? latest : this.#rules.step(latest, control) };
  }

  /** The state to draw, between the last two steps, at a time of `performance.now()`. */
  at(now: number): State | null {
    return this.#states ? this.#rules.blend(this.#states.before, this.#states.latest, this.#pacer.part(now)) : null;
  }

  close(): void {
    for (const remove of this.#listeners) remove();
  }

  #restart(): void {
    this.#pacer = new Pacer();
    this.#unacknowledged = [];
    this.#states = undefined;
  }

  #ticked({ room, ack, spare }: Tick): void {
    this.#pacer.heard(performance.now(), room.tick_rate, spare);
    this.#unacknowledged = this.#unacknowledged.filter(({ seq }) => seq > ack);
    this.#reconcile(room);
  }

  #reconcile(room: RoomView | null): void {
    if (room?.match !== this.#match || room?.phase === "waiting") this.#restart();
    this.#match = room?.match;
    if (room?.phase !== "playing" || room.seat === null) return;

    let latest = this.#rules.own(room.view as View, room.seat);
    for (const { control } of this.#unacknowledged) latest = this.#rules.step(latest, control);
    if (this.#states && !same(latest, this.#states.latest)) ++this.#corrections;
    this.#states = { before: this.#states?.before ?? latest, latest };
  }
}

function same(a: unknown, b: unknown): boolean {
  if (a === b || !(a instanceof Object && b instanceof Object)) return a === b;
  const entries = Object.entries(a);
  return entries.length === Object.keys(b).length && entries.every(([key, item]) => same(item, Reflect.get(b, key)));
}
