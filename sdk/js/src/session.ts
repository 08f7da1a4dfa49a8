import { Calls, type Steps } from "./calls.js";
import { BAD_PATCH, ParlorError } from "./error.js";
import { Link, type SocketConstructor } from "./link.js";
import { ClientKind, type Hello, type Push, type Refusal, type Reply, ServerKind, type Welcome } from "./protocol.js";
import { Rotation } from "./rotation.js";
import { keyFor, type Store } from "./store.js";

export type Status =
  | { readonly state: "connecting" | "online" }
  | { readonly state: "reconnecting" | "closed"; readonly code: string; readonly message: string };

interface SessionOwner {
  statusChanged(status: Status): void;
  /**
   * The link is up, and the pushes that were missed are delivered. Returns any steps that have to succeed before the
   * session is online. If they fail, that counts as a dropped link.
   */
  caughtUp(welcome: Welcome): Steps | undefined;
  /** A session that the server did not know is about to be `online` for the first time. */
  started(): void;
  answered(route: string, args: object, error: Refusal | null, result: unknown): void;
  pushed(topic: string, data: unknown): void;
  measured(roundTripMs: number): void;
}

/** The server keeps a bounded number of messages for a resume, so a busy client acknowledges between heartbeats. */
const ACKNOWLEDGE_EVERY = 32;

const FINAL_CAUSES = new Set(["replaced", "kicked", "banned", "outdated", "unsupported_protocol", "bad_certificate"]);
const BAD_FRAME_BYES = new Set(["too_large", "malformed"]);

/** A session on the server, carried over as many links as it takes. */
export class Session {
  readonly #Socket: SocketConstructor;
  readonly #urls: readonly string[];
  readonly #version?: string;
  readonly #rotation: Rotation;
  readonly #store: Store;
  readonly #owner: SessionOwner;
  readonly #calls = new Calls({
    link: () => (this.#isLinked ? this.#link : undefined),
    answered: (...answer) => this.#owner.answered(...answer),
  });
  #patches: Hello["patches"];
  #status: Status = { state: "connecting" };
  #link: Link;
  /** Whether the link has caught up, so that calls can be sent. */
  #isLinked = false;
  #isNew = false;
  /** Set while the owner's steps hold the status back from `online`. */
  #preparation?: Promise<unknown>;
  /** Unset until the first welcome. */
  #token?: string;
  #seen = 0;
  /** Set between a welcome into a room and that room's view. */
  #catchUp?: { welcome: Welcome; backlog: (Reply | Push)[] };
  #retry?: ReturnType<typeof setTimeout>;

  constructor(
    Socket: SocketConstructor,
    urls: readonly string[],
    { version, patches }: Pick<Hello, "version" | "patches">,
    store: Store,
    owner: SessionOwner,
  ) {
    this.#Socket = Socket;
    this.#urls = urls;
    this.#version = version;
    this.#patches = patches;
    this.#rotation = new Rotation(urls.length);
    this.#store = store;
    this.#owner = owner;
    this.#link = this.#connect();
  }

  get status(): Status {
    return this.#status;
  }

  call(route: string, args: object): Promise<unknown> {
    return this.#outcomeOf(() => this.#calls.add(route, args));
  }

  run(steps: Steps): Promise<unknown> {
    return this.#outcomeOf(() => this.#calls.addSequence(steps));
  }

  notify(route: string, data: unknown): boolean {
    // A notify must not overtake the calls that wait for a sign-in.
    if (this.#status.state !== "online" || this.#calls.areWaiting) return false;
    this.#link.send([ClientKind.notify, route, data]);
    return true;
  }

  ping(): void {
    if (this.#status.state === "online") this.#link.ping();
  }

  close(cause: Refusal): void {
    if (this.#status.state === "closed") return;
    clearTimeout(this.#retry);
    this.#link.close();
    this.#isLinked = false;
    this.#failAll(cause);
    this.#setStatus({ state: "closed", ...cause });
  }

  async #outcomeOf(start: () => Promise<unknown>): Promise<unknown> {
    if (this.#status.state === "closed") throw new ParlorError(this.#status.code, this.#status.message);
    try {
      return await start();
    } catch (error) {
      // Whoever hears that the session was lost finds the next one ready.
      if (error instanceof ParlorError && error.code === "session_lost") await this.#preparation?.catch(asRefusal);
      throw error;
    }
  }

  #failAll(cause: Refusal): void {
    this.#preparation = undefined;
    this.#calls.failAll(cause);
  }

  get #tokenKey(): string {
    return keyFor("session", this.#urls);
  }

  #connect(): Link {
    const resume = this.#token
      ? { resume: this.#token, seen: this.#seen }
      : { resume: this.#store.read(this.#tokenKey) };
    const socket = new this.#Socket(this.#urls[this.#rotation.index] as string);
    const hello = { version: this.#version, patches: this.#patches, ...resume };
    return new Link(socket, hello, this.#rotation.patience, {
      seen: () => this.#seen,
      welcomed: (welcome) => this.#welcomed(welcome),
      received: (message) => this.#received(message),
      measured: (ms) => this.#owner.measured(ms),
      dropped: (cause) => this.#dropped(cause),
    });
  }

  #welcomed(welcome: Welcome): void {
    if (this.#token && !welcome.resumed) {
      this.#seen = 0;
      this.#failAll({ code: "session_lost", message: "the session ended before the call was answered" });
    }
    this.#token = welcome.session;
    this.#isNew ||= !welcome.resumed;
    this.#store.write(this.#tokenKey, welcome.session);
    this.#calls.numberAbove(welcome.last_call);
    if (welcome.room === null) this.#caughtUp(welcome);
    else this.#catchUp = { welcome, backlog: [] };
  }

  #received(message: Reply | Push): void {
    if (!this.#catchUp) {
      this.#deliver(message);
      return;
    }
    // Replayed replies come before the view. Holding them keeps the promise that the view is current when a call ends.
    const { welcome, backlog } = this.#catchUp;
    backlog.push(message);
    if (message[0] === ServerKind.push && (message[2] === "view" || message[2] === "left")) {
      this.#catchUp = undefined;
      for (const held of backlog) this.#deliver(held);
      this.#caughtUp(welcome);
    }
  }

  #deliver(message: Reply | Push): void {
    if (this.#status.state === "closed") return;
    const seq = message[1];
    if (seq !== 0) {
      if (seq <= this.#seen) return;
      this.#seen = seq;
      if (seq % ACKNOWLEDGE_EVERY === 0) this.#link.ping();
    }
    if (message[0] === ServerKind.reply) this.#calls.answer(message[2], message[3], message[4]);
    else this.#owner.pushed(message[2], message[3]);
  }

  #caughtUp(welcome: Welcome): void {
    const steps = this.#owner.caughtUp(welcome);
    // A listener may have closed the client.
    if (this.#status.state === "closed") return;
    if (steps && !this.#preparation) this.#prepare(steps);
    this.#isLinked = true;
    this.#calls.resend();
    this.#calls.sendNew();
    if (!this.#preparation) this.#goOnline();
  }

  /** The outcome is handled inside the sequence, because the calls behind it must not be sent if it fails. */
  #prepare(steps: Steps): void {
    const preparation = this.#calls.addSequenceFirst(async (send) => {
      const failure = await steps(send).then(() => null, asRefusal);
      if (this.#preparation !== preparation) return;
      this.#preparation = undefined;
      // Without a link, the next welcome takes it from here.
      if (!this.#isLinked) return;
      if (failure) {
        this.#link.close();
        this.#dropped(failure);
      } else {
        this.#goOnline();
      }
    });
    this.#preparation = preparation;
    // It is rejected when the session ends, which the status already tells.
    preparation.catch(asRefusal);
  }

  #goOnline(): void {
    if (this.#isNew) {
      this.#isNew = false;
      this.#owner.started();
    }
    if (this.#status.state === "closed") return;
    this.#rotation.wentOnline();
    this.#setStatus({ state: "online" });
  }

  #dropped(cause: Refusal): void {
    this.#isLinked = false;
    this.#catchUp = undefined;
    // The same form would probably fail again, on link after link. So plain patches get one try, and then it is over.
    const hasNoFormLeft = cause.code === BAD_PATCH && !this.#patches;
    if (FINAL_CAUSES.has(cause.code) || hasNoFormLeft) {
      this.close(cause);
      return;
    }
    if (cause.code === BAD_PATCH) this.#patches = undefined;
    // The bye does not say which frame it was, and sending that one again would cost every later link too.
    if (BAD_FRAME_BYES.has(cause.code)) this.#calls.failSent(cause);

    this.#retry = setTimeout(() => {
      this.#link = this.#connect();
    }, this.#rotation.advance(cause.code));
    this.#setStatus({ state: "reconnecting", ...cause });
  }

  #setStatus(status: Status): void {
    this.#status = status;
    this.#owner.statusChanged(status);
  }
}

function asRefusal(error: unknown): Refusal {
  if (!(error instanceof ParlorError)) throw error;
  return { code: error.code, message: error.message };
}
