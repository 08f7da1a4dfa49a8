import { connect } from "node:net";
import { decodeFrames, encodeFrame } from "../../../sdk/js/src/codec.js";
import { until } from "../../../tests/e2e/support/until.js";
import { withClient } from "../../driver/sdk-client.js";
import type { Target } from "../../driver/servers.js";
import type { Player, Unit, Workload } from "./workload.js";

const [HELLO, CALL, REPLY, PUSH] = [0, 1, 1, 2];
const COUNT_BYTES = 4;
/** A tick's frame starts with these bytes, after its count. Only the last element differs. */
const TICK_START = encodeFrame([PUSH, 0, "tick", null]).subarray(COUNT_BYTES, -1);

/** Fills a new room with players on TCP, who ask for compact patches. A Lua game drops the options, and has its own. */
export async function fillParlorRoom(target: Target, { game, units, players }: Workload): Promise<Player[]> {
  const host = new ParlorPlayer(target);
  const guests = Array.from({ length: players - 1 }, () => new ParlorPlayer(target));
  const all = [host, ...guests];
  await Promise.all(all.map((player) => player.call("auth.guest", {})));
  const { room } = await host.call("room.create", { game, options: { units, players } });
  await Promise.all(guests.map((guest) => guest.call("room.join", { room })));
  await Promise.all(all.map((player) => player.call("room.ready", {})));
  return all;
}

type Result = Record<string, string>;

class ParlorPlayer implements Player {
  readonly #target;
  readonly #socket;
  #unread: Buffer = Buffer.alloc(0);
  #ticks = 0;
  #lastCall = 0;
  #waiting?: { resolve(result: Result): void; reject(error: Error): void };

  constructor(target: Target) {
    this.#target = target;
    this.#socket = connect({ host: "127.0.0.1", port: target.port, noDelay: true });
    this.#socket.on("data", (chunk) => this.#read(chunk));
    this.#socket.on("error", (error) => this.#waiting?.reject(error));
    this.#socket.on("close", () => this.#waiting?.reject(new Error("the server closed a player's link")));
    this.#socket.write(encodeFrame([HELLO, { protocol: 1, patches: "compact" }]));
  }

  ticks(): number {
    return this.#ticks;
  }

  bytes(): number {
    return this.#socket.bytesRead;
  }

  /** The SDK's client signs in as this player, and so takes the seat over. */
  async watch(ticks: number): Promise<Unit[][]> {
    const { token } = await this.call("auth.remember", {});
    return withClient(this.#target, async (client) => {
      const seen: Unit[][] = [];
      client.on("tick", ({ room }) => seen.push(structuredClone((room.view as { units: Unit[] }).units)));
      await client.call("auth.token", { token: String(token) });
      await until(() => seen.length >= ticks);
      return seen;
    });
  }

  close(): void {
    this.#socket.destroy();
  }

  /** Only one call may be under way. */
  call(route: string, args: object): Promise<Result> {
    return new Promise((resolve, reject) => {
      this.#waiting = { resolve, reject };
      this.#socket.write(encodeFrame([CALL, ++this.#lastCall, route, args]));
    });
  }

  #read(chunk: Buffer): void {
    let unread = this.#unread.length > 0 ? Buffer.concat([this.#unread, chunk]) : chunk;
    while (unread.length >= COUNT_BYTES) {
      const end = COUNT_BYTES + unread.readUInt32LE();
      if (unread.length < end) break;
      this.#receive(unread.subarray(0, end));
      unread = unread.subarray(end);
    }
    this.#unread = unread;
  }

  #receive(frame: Buffer): void {
    if (TICK_START.every((byte, index) => frame[COUNT_BYTES + index] === byte)) {
      this.#ticks++;
      return;
    }
    const [message] = decodeFrames(Uint8Array.from(frame).buffer);
    const [kind, _seq, _id, error, result] = message as [number, number, number, { message: string } | null, Result];
    if (kind !== REPLY) return;
    if (error) this.#waiting?.reject(new Error(`the server refused a call: ${error.message}`));
    else this.#waiting?.resolve(result);
  }
}
