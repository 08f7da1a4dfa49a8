import assert from "node:assert/strict";
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import type { TestContext } from "node:test";
import { until } from "../../e2e/support/until.js";
import type { Server } from "./parlor.js";

export const ACTION = { login: 1, register: 2, list: 3, create: 4, join: 5, roster: 6 };

/** As much of the Jungle Wars course's client as its lobby needs. */
export class JungleClient {
  readonly #socket: Socket;
  #unread = Buffer.alloc(0);

  private constructor(t: TestContext, node: Server) {
    this.#socket = connect(node.ports.jungle, "127.0.0.1").on("error", () => {});
    this.#socket.on("data", (chunk) => {
      this.#unread = Buffer.concat([this.#unread, chunk]);
    });
    t.after(() => this.#socket.destroy());
  }

  static async logIn(t: TestContext, node: Server, name: string): Promise<JungleClient> {
    const client = new JungleClient(t, node);
    assert.equal(await client.ask(ACTION.register, `${name},pw`), "0");
    assert.equal(await client.ask(ACTION.login, `${name},pw`), `0,${name},0,0`);
    return client;
  }

  async ask(action: number, text: string, answer = action): Promise<string> {
    const head = new Int32Array([8 + text.length, 1, action]);
    if (!this.#socket.write(Buffer.concat([Buffer.from(head.buffer), Buffer.from(text)])))
      await once(this.#socket, "drain");
    return this.hears(answer);
  }

  async hears(action: number): Promise<string> {
    await until(() => this.#unread.length >= 4 && this.#unread.length >= 4 + this.#unread.readInt32LE());
    const frame = this.#unread.subarray(4, 4 + this.#unread.readInt32LE());
    this.#unread = this.#unread.subarray(4 + frame.length);
    assert.equal(frame.readInt32LE(), action);
    return frame.subarray(4).toString();
  }
}
