import type { Client } from "./client.js";
import { JitterBuffer } from "./jitter-buffer.js";
import type { RoomView } from "./protocol.js";

/**
 * Says which tick to draw. It follows the ticks' arrivals, and stays just far enough behind them that the next tick has
 * nearly always come: one tick on a steady link, and more with jitter.
 */
export class TickClock {
  readonly #listeners: (() => void)[];
  readonly #buffer = new JitterBuffer();
  #room: RoomView | null = null;

  constructor(client: Client) {
    this.#listeners = [
      client.on("view", (room) => this.#restart(room)),
      client.on("room", (room) => {
        if (room?.match !== this.#room?.match) this.#restart(room);
        this.#room = room;
      }),
      client.on("tick", ({ room }) => {
        this.#room = room;
        this.#buffer.arrived(performance.now(), room.tick, room.tick_rate);
      }),
    ];
    this.#restart(client.room);
  }

  /**
   * The tick to draw, with a fraction, at a time of `performance.now()`. It never passes the newest tick, and goes back
   * only with a whole view or a new match.
   */
  at(now: number): number {
    return this.#buffer.at(now, this.#room?.tick ?? 0);
  }

  close(): void {
    for (const remove of this.#listeners) remove();
  }

  #restart(room: RoomView | null): void {
    this.#room = room;
    this.#buffer.restart();
  }
}
