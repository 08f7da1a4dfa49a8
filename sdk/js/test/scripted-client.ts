import assert from "node:assert/strict";
import type { TestContext } from "node:test";
import { decodeFrames, encodeFrame } from "../src/codec.js";
import { Client, type ClientOptions } from "../src/index.js";

export const WELCOME = {
  session: "token",
  resumed: true,
  last_call: 0,
  identity: null,
  room: null,
  heartbeat_ms: 10_000,
  timeout_ms: 30_000,
  max_request: 1000,
};

/** A client on a stopped clock, whose sockets the test answers by hand. */
export function scriptedClient(t: TestContext, url: string | string[] = "ws://test", options: ClientOptions = {}) {
  const sockets: ScriptedSocket[] = [];
  class ScriptedSocket {
    binaryType = "";
    readonly sent: unknown[] = [];
    readonly #listeners = new Map<string, (event: { data: unknown }) => void>();

    constructor(readonly url: string) {
      sockets.push(this);
    }
    addEventListener(type: string, listener: (event: { data: unknown }) => void) {
      this.#listeners.set(type, listener);
    }
    send(frame: Uint8Array<ArrayBuffer>) {
      this.sent.push(...decodeFrames(frame.buffer));
    }
    close() {}
    fire(type: string, data?: unknown) {
      this.#listeners.get(type)?.({ data });
    }
    receive(message: unknown[]) {
      this.fire("message", encodeFrame(message).buffer);
    }
  }

  const timers = new Map<{ at: number }, { run: () => void; delay: number }>();
  t.mock.method(globalThis, "setTimeout", (run: () => void, delay: number) => {
    const handle = { at: time.now + delay };
    timers.set(handle, { run, delay });
    return handle;
  });
  t.mock.method(globalThis, "clearTimeout", (handle: { at: number }) => timers.delete(handle));

  const time = { now: 0 };
  t.mock.method(performance, "now", () => time.now);

  const client = new Client(url, { ...options, WebSocket: ScriptedSocket });
  const socket = () => sockets.at(-1) ?? assert.fail("no socket was opened");
  /** Runs the only timer, as there is between links, and returns its delay. */
  const retry = () => {
    assert.equal(timers.size, 1);
    const [timer] = timers.values();
    timers.clear();
    timer?.run();
    return timer?.delay;
  };
  /** Moves the clock to the earliest timer, and runs it. */
  const wait = () => {
    const [handle, { run }] = [...timers].sort(([a], [b]) => a.at - b.at)[0] ?? assert.fail("no timer is set");
    timers.delete(handle);
    time.now = handle.at;
    run();
  };
  return { client, socket, retry, wait, timers, time };
}
