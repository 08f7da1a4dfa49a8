import { decodeFrames, encodeFrame } from "./codec.js";
import { BAD_PATCH, ParlorError } from "./error.js";
import {
  ClientKind,
  type Hello,
  PROTOCOL_VERSION,
  type Push,
  type Refusal,
  type Reply,
  ServerKind,
  type ServerMessage,
  type Welcome,
} from "./protocol.js";
import type { Patience } from "./rotation.js";

/** The part of the WebSocket API that browsers and the `ws` package share. */
interface Socket {
  binaryType: string;
  addEventListener(type: "open" | "close", listener: () => void): void;
  addEventListener(type: "error", listener: (event: object) => void): void;
  addEventListener(type: "message", listener: (event: { data: unknown }) => void): void;
  send(data: Uint8Array<ArrayBuffer>): void;
  close(): void;
  /** Only in `ws`, whose `close` keeps the process alive while it waits for a dead peer. */
  terminate?(): void;
}

export type SocketConstructor = new (url: string) => Socket;

interface LinkOwner {
  /** The last SEQ handled, which pings acknowledge. */
  seen(): number;
  welcomed(welcome: Welcome): void;
  /** Throws `bad_patch` to end the link. */
  received(message: Reply | Push): void;
  measured(roundTripMs: number): void;
  /** Called at most once, and never after `close`. */
  dropped(cause: Refusal): void;
}

/** Where there is another node to go to, a dead one has to be noticed sooner than the server asks for. */
const WATCHFUL_HEARTBEAT_MS = 2000;

/** Node's codes for a certificate that does not verify. */
const CERTIFICATE_ERROR = /CERT|LEAF_SIGNATURE|INVALID_CA|INVALID_PURPOSE|PATH_LENGTH/;

/** One connection, from hello to drop: framing, heartbeats and the deadline on silence. */
export class Link {
  readonly #socket: Socket;
  readonly #owner: LinkOwner;
  readonly #patience: Patience;
  #welcome?: Welcome;
  #closed = false;
  #heartbeat?: ReturnType<typeof setTimeout>;
  #deadline?: ReturnType<typeof setTimeout>;
  #pongDeadline?: ReturnType<typeof setTimeout>;

  constructor(socket: Socket, hello: Hello, patience: Patience, owner: LinkOwner) {
    this.#patience = patience;
    this.#socket = socket;
    this.#owner = owner;
    socket.binaryType = "arraybuffer";
    socket.addEventListener("open", () => {
      this.send([ClientKind.hello, { protocol: PROTOCOL_VERSION, ...hello }]);
      this.#allowSilence(patience.welcome);
    });
    socket.addEventListener("message", ({ data }) => this.#read(data as ArrayBuffer));
    socket.addEventListener("error", (event) => this.#lost(event));
    socket.addEventListener("close", () => this.#lost({}));
    this.#allowSilence(patience.open);
  }

  /** Throws, having sent nothing, if the message cannot be encoded or is more than the server takes. */
  send(message: unknown[]): void {
    this.#socket.send(encodeFrame(message, this.#welcome?.max_request));
  }

  ping(): void {
    this.send([ClientKind.ping, this.#owner.seen(), performance.now()]);
    this.#schedulePing();
    if (this.#patience.pong) this.#pongDeadline ??= this.#dropAfter(this.#patience.pong);
  }

  close(): void {
    this.#closed = true;
    for (const timer of [this.#heartbeat, this.#deadline, this.#pongDeadline]) clearTimeout(timer);
    this.#socket.close();
    this.#socket.terminate?.();
  }

  #read(data: ArrayBuffer): void {
    let messages: ServerMessage[];
    try {
      messages = decodeFrames(data) as ServerMessage[];
    } catch (error) {
      this.#drop("disconnected", `the server sent a frame that cannot be decoded: ${error}`);
      return;
    }
    try {
      for (const message of messages) {
        if (!this.#closed) this.#handle(message);
      }
    } catch (error) {
      if (!(error instanceof ParlorError && error.code === BAD_PATCH)) throw error;
      this.#drop(error.code, error.message);
    }
    if (!this.#closed) this.#allowSilence(this.#welcome?.timeout_ms ?? this.#patience.welcome);
  }

  #handle(message: ServerMessage): void {
    switch (message[0]) {
      case ServerKind.welcome:
        this.#welcome = message[1];
        this.#schedulePing();
        this.#owner.welcomed(message[1]);
        break;
      case ServerKind.reply:
      case ServerKind.push:
        this.#owner.received(message);
        break;
      case ServerKind.pong:
        // In a hidden tab, a chain of timers is slowed to one a minute. A timer set by a message starts a new chain.
        this.#schedulePing();
        this.#owner.measured(performance.now() - message[1]);
        break;
      case ServerKind.bye:
        this.#drop(message[1], message[2]);
        break;
    }
  }

  #schedulePing(): void {
    const asked = this.#welcome?.heartbeat_ms ?? 0;
    const period = this.#patience.pong ? Math.min(asked, WATCHFUL_HEARTBEAT_MS) : asked;
    clearTimeout(this.#heartbeat);
    this.#heartbeat = setTimeout(() => this.ping(), period);
  }

  #allowSilence(ms: number): void {
    clearTimeout(this.#deadline);
    clearTimeout(this.#pongDeadline);
    this.#deadline = this.#dropAfter(ms);
    this.#pongDeadline = undefined;
  }

  #dropAfter(ms: number): ReturnType<typeof setTimeout> {
    return setTimeout(() => this.#drop("timeout", `the server was silent for ${Math.round(ms)} ms`), ms);
  }

  /** `ws` gives the cause, and a browser keeps it from the page. */
  #lost({ error }: { error?: { code?: string; message: string } }): void {
    if (CERTIFICATE_ERROR.test(error?.code ?? "")) {
      this.#drop("bad_certificate", `the server's certificate was refused: ${error?.message}`);
    } else {
      this.#drop("disconnected", "the connection failed or was closed");
    }
  }

  #drop(code: string, message: string): void {
    if (this.#closed) return;
    this.close();
    this.#owner.dropped({ code, message });
  }
}
