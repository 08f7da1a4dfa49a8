import { once } from "node:events";
import type { Duplex } from "node:stream";
import type { TestContext } from "node:test";
import { until } from "../../e2e/support/until.js";

export const HELLO = [0, { protocol: 1 }];

export type Message = [kind: number, ...rest: unknown[]];

export function frame(message: unknown[]): Buffer {
  const json = Buffer.from(JSON.stringify(message));
  const count = Buffer.alloc(4);
  count.writeUInt32LE(json.length);
  return Buffer.concat([count, json]);
}

/** The native protocol in JSON on any stream, with nothing of the SDK in between. */
export class Peer {
  readonly messages: Message[] = [];
  /** A reset counts as an end. */
  readonly ended: Promise<void>;
  #unread = Buffer.alloc(0);
  #lastCall = 0;

  constructor(
    t: TestContext,
    readonly socket: Duplex,
  ) {
    socket.on("data", (chunk) => this.#read(chunk)).on("error", () => socket.destroy());
    this.ended = new Promise((resolve) => socket.on("close", () => resolve()));
    t.after(() => socket.destroy());
  }

  /** The data of each push with that topic. */
  pushed(topic: string): unknown[] {
    return this.messages.filter(([kind, , name]) => kind === 2 && name === topic).map(([, , , data]) => data);
  }

  async send(message: unknown[]): Promise<void> {
    if (!this.socket.write(frame(message))) await once(this.socket, "drain");
  }

  /** Gives the welcome. */
  async greet(resume?: string): Promise<{ session: string; resumed: boolean; room: string | null }> {
    await this.send([0, { protocol: 1, resume }]);
    const [kind, welcome] = await until(() => this.messages[0]);
    if (kind !== 0) throw new Error(`no welcome: ${this.messages[0]}`);
    const { last_call, ...rest } = welcome as Awaited<ReturnType<Peer["greet"]>> & { last_call: number };
    this.#lastCall = last_call;
    return rest;
  }

  async call(route: string, args: object = {}): Promise<unknown> {
    const id = ++this.#lastCall;
    await this.send([1, id, route, args]);
    const [, , , error, result] = await until(() => this.messages.find(([kind, , to]) => kind === 1 && to === id));
    if (error) throw new Error(`${route}: ${JSON.stringify(error)}`);
    return result;
  }

  #read(chunk: Buffer): void {
    this.#unread = Buffer.concat([this.#unread, chunk]);
    while (this.#unread.length >= 4 && this.#unread.length >= 4 + this.#unread.readUInt32LE()) {
      const end = 4 + this.#unread.readUInt32LE();
      const body = this.#unread.subarray(4, end).toString();
      // A link that sends no hello in time is told goodbye in MessagePack.
      if (body.startsWith("[")) this.messages.push(JSON.parse(body));
      this.#unread = this.#unread.subarray(end);
    }
  }
}
