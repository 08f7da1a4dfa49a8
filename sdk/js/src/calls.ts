import { ParlorError } from "./error.js";
import type { Link } from "./link.js";
import { ClientKind, type Refusal } from "./protocol.js";
import { sendable } from "./sendable.js";

const MAX_UNSENT = 256;

export type Send = (route: string, args: object) => Promise<unknown>;

/** Makes several calls that take the place of one: they follow all earlier calls, and later ones wait for them. */
export type Steps = (send: Send) => Promise<unknown>;

interface Pending {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

interface Call extends Pending {
  route: string;
  args: object;
}

interface Sequence extends Pending {
  steps: Steps;
  /** Set if it was failed while it ran. Its steps still get to end before the next sequence starts. */
  failure?: ParlorError;
}

interface CallsOwner {
  /** The link, while calls can be sent on it. */
  link(): Link | undefined;
  /** Heard before the caller hears, and before any later call starts. */
  answered(route: string, args: object, error: Refusal | null, result: unknown): void;
}

/** The calls that have not ended. Each ends exactly once, because whatever ends it also takes it out of here. */
export class Calls {
  readonly #owner: CallsOwner;
  /** These have no id yet: a reloaded page learns only from the welcome which ids are free. */
  readonly #unsent: (Call | Sequence)[] = [];
  readonly #sent = new Map<number, Call>();
  #running?: Sequence;
  #lastId = 0;

  constructor(owner: CallsOwner) {
    this.#owner = owner;
  }

  get areWaiting(): boolean {
    return this.#unsent.length > 0;
  }

  add(route: string, args: object): Promise<unknown> {
    // The copy lets the caller reuse its arguments while the call may still be sent again.
    return new Promise((resolve, reject) => this.#enqueue({ route, args: sendable(args) as object, resolve, reject }));
  }

  addSequence(steps: Steps): Promise<unknown> {
    return new Promise((resolve, reject) => this.#enqueue({ steps, resolve, reject }));
  }

  /** Puts the steps ahead of every call that has not been sent. */
  addSequenceFirst(steps: Steps): Promise<unknown> {
    return new Promise((resolve, reject) => this.#unsent.unshift({ steps, resolve, reject }));
  }

  numberAbove(id: number): void {
    this.#lastId = Math.max(this.#lastId, id);
  }

  sendNew(): void {
    const link = this.#owner.link();
    while (link && !this.#running) {
      const [next] = this.#unsent;
      if (!next || ("steps" in next && this.#sent.size > 0)) return;
      this.#unsent.shift();
      if ("steps" in next) this.#run(next);
      else this.#number(next);
    }
  }

  resend(): void {
    for (const [id, call] of this.#sent) this.#send(id, call);
  }

  /** Ignores a second answer, which a resume can bring. */
  answer(id: number, error: Refusal | null, result: unknown): void {
    const call = this.#sent.get(id);
    if (!call) return;
    this.#sent.delete(id);
    this.#owner.answered(call.route, call.args, error, result);
    if (error) call.reject(new ParlorError(error.code, error.message));
    else call.resolve(result);
    this.sendNew();
  }

  failSent({ code, message }: Refusal): void {
    for (const call of this.#sent.values()) call.reject(new ParlorError(code, message));
    this.#sent.clear();
  }

  failAll(cause: Refusal): void {
    this.failSent(cause);
    for (const waiting of this.#unsent.splice(0)) waiting.reject(new ParlorError(cause.code, cause.message));
    if (!this.#running) return;
    this.#running.failure = new ParlorError(cause.code, cause.message);
    this.#running.reject(this.#running.failure);
  }

  #enqueue(next: Call | Sequence): void {
    if (this.#unsent.length >= MAX_UNSENT) {
      throw new ParlorError("queue_full", `${MAX_UNSENT} calls are already waiting for the link`);
    }
    this.#unsent.push(next);
    this.sendNew();
  }

  async #run(sequence: Sequence): Promise<void> {
    this.#running = sequence;
    const send: Send = (route, args) =>
      new Promise((resolve, reject) => {
        if (sequence.failure) reject(sequence.failure);
        else this.#number({ route, args, resolve, reject });
      });
    await sequence.steps(send).then(sequence.resolve, sequence.reject);
    this.#running = undefined;
    this.sendNew();
  }

  #number(call: Call): void {
    this.#sent.set(++this.#lastId, call);
    this.#send(this.#lastId, call);
  }

  /** Without a link, the call goes out with the next `resend`. */
  #send(id: number, call: Call): void {
    try {
      this.#owner.link()?.send([ClientKind.call, id, call.route, call.args]);
    } catch (error) {
      this.#sent.delete(id);
      call.reject(error);
    }
  }
}
