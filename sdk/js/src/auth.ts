import type { Send, Steps } from "./calls.js";
import { ParlorError } from "./error.js";
import type { SavedGuest } from "./guest-list.js";
import type { GuestTokens } from "./guest-tokens.js";
import { ifUnused, markInUse } from "./presence.js";
import type { Identity, Welcome } from "./protocol.js";
import type { Session } from "./session.js";

/** These refusals say nothing about a token, and the same call may work a moment later. */
const PASSING = new Set(["unavailable", "throttled", "busy", "forgotten"]);
const REMEMBER_AGAIN_MS = 2000;

interface AuthOwner {
  identityChanged(identity: Identity | null): void;
  isInRoom(): boolean;
}

/** Follows who a session is signed in as, keeps a guest's token, and brings that guest back in a new session. */
export class Auth {
  readonly #session: Session;
  readonly #tokens: GuestTokens;
  readonly #owner: AuthOwner;
  /** The tokens that this session's database does not know. */
  readonly #deadTokens = new Set<string>();
  #identity: Identity | null = null;
  /** False until it is known who the session is, if anyone. */
  #isSettled = false;
  /** Whether a new session may still take any of the device's guests, and not only the client's own. */
  #takesAnyGuest: boolean;
  /** True from a guest's return to its seat until the program's next `auth.guest`, which may not know of it. */
  #isBackInSeat = false;
  /** False while the session is a guest for whom no working token is known. */
  #remembered = true;
  #rememberAgain?: ReturnType<typeof setTimeout>;
  #unmark?: () => void;

  constructor(session: Session, tokens: GuestTokens, takesAnyGuest: boolean, owner: AuthOwner) {
    this.#session = session;
    this.#tokens = tokens;
    this.#takesAnyGuest = takesAnyGuest;
    this.#owner = owner;
  }

  get identity(): Identity | null {
    return this.#identity;
  }

  /** Returns the steps that bring a guest back, if the session needs them before it is used. */
  welcomed({ identity, resumed }: Welcome): Steps | undefined {
    if (!resumed) {
      this.#isSettled = false;
      this.#deadTokens.clear();
    }
    if (!identity && !this.#isSettled && this.#expected().length > 0) return (send) => this.#comeBack(send);
    this.#become(identity);
    if (!this.#remembered) this.#rememberAfter(0);
    return undefined;
  }

  answered(route: string, args: object, result: unknown): void {
    switch (route) {
      case "auth.guest":
      case "auth.register":
      case "auth.login":
        this.#become(result as Identity);
        break;
      case "auth.token":
        this.#become(result as Identity, (args as { token: string }).token);
        break;
      case "auth.remember":
        this.#become(this.#identity, (result as { token: string }).token);
        break;
      case "auth.logout":
      case "auth.delete":
        if (this.#identity) this.#tokens.forget(this.#identity.player);
        this.#become(null);
        break;
    }
  }

  refused(route: string, code: string): void {
    if (route !== "auth.remember" || !this.#identity?.guest) return;
    // The token that was lost with the reply has revoked the saved one.
    if (code === "forgotten") this.#remembered = false;
    if (PASSING.has(code) && !this.#remembered) this.#rememberAfter(REMEMBER_AGAIN_MS);
  }

  /** Does what `auth.guest` does, but makes a new guest only if no saved one is free. */
  signInAsGuest(args: object): Promise<unknown> {
    return this.#session.run(async (send) => {
      if (!this.#identity) await this.#restore(this.#tokens.all, send);
      // The server renames nobody in a room, and the program could not know that its guest would still have a seat.
      const keepsName = this.#isBackInSeat && this.#identity?.guest && this.#owner.isInRoom();
      this.#isBackInSeat = false;
      const result = keepsName ? this.#identity : await send("auth.guest", args);
      await this.#remember(send);
      return result;
    });
  }

  continueAs(player: string): Promise<unknown> {
    return this.#session.run(async (send) => {
      const guest = this.#tokens.all.find((each) => each.player === player);
      if (!guest) throw new ParlorError("bad_credentials", "that guest is not saved on this device");
      // The client that loses the guest must not take it back while the reply is on its way.
      const unmark = markInUse(player);
      await this.#useToken(guest, send).finally(unmark);
      return this.#identity;
    });
  }

  close(): void {
    clearTimeout(this.#rememberAgain);
    this.#unmark?.();
  }

  /** The guests that may come back without being asked for. */
  #expected(): SavedGuest[] {
    return this.#takesAnyGuest ? this.#tokens.all.filter((guest) => !guest.setAside) : this.#tokens.held;
  }

  /** Rejects if the session has to try again, or to close. */
  async #comeBack(send: Send): Promise<void> {
    const expected = this.#expected();
    const wasOwnGuest = this.#identity !== null;
    this.#unmark?.();
    this.#unmark = undefined;
    try {
      if (await this.#restore(expected, send)) return;
    } catch (error) {
      // A banned guest stays saved, so that `auth.guest` meets the ban too and makes no new guest.
      if (!(error instanceof ParlorError && error.code === "banned")) throw error;
      this.#become(null);
      return;
    }
    // A guest who is still the client's own was not refused, so another client has it.
    if (wasOwnGuest && this.#tokens.own) throw new ParlorError("replaced", "another client has gone on as this guest");
    this.#become(null);
  }

  /** Signs in as the first of these guests who is neither in use nor gone. Resolves to whether there was one. */
  async #restore(guests: readonly SavedGuest[], send: Send): Promise<boolean> {
    for (const guest of guests) {
      if (this.#deadTokens.has(guest.token)) continue;
      try {
        if (!(await ifUnused(guest.player, () => this.#useToken(guest, send)))) continue;
        this.#isBackInSeat = this.#owner.isInRoom();
        return true;
      } catch (error) {
        if (!isDeadToken(error)) throw error;
      }
    }
    return false;
  }

  async #useToken({ player, token }: SavedGuest, send: Send): Promise<void> {
    try {
      await send("auth.token", { token });
    } catch (error) {
      if (isDeadToken(error)) {
        this.#deadTokens.add(token);
        this.#tokens.noteRefusal(player);
      }
      throw error;
    }
  }

  async #remember(send: Send): Promise<void> {
    if (!this.#remembered) await send("auth.remember", {}).catch(ignoreRefusal);
  }

  #rememberAfter(ms: number): void {
    clearTimeout(this.#rememberAgain);
    this.#rememberAgain = setTimeout(() => this.#session.run((send) => this.#remember(send)).catch(ignoreRefusal), ms);
  }

  #become(identity: Identity | null, token?: string): void {
    // A listener may have closed the client, and nothing would end its mark.
    if (this.#session.status.state === "closed") return;
    const before = this.#identity;
    const isSamePlayer = identity?.player === before?.player;
    this.#identity = identity;
    this.#isSettled = true;
    this.#takesAnyGuest = false;
    if (identity) this.#tokens.follow(identity, token);
    if (!identity?.guest || token !== undefined) this.#remembered = true;
    else if (!isSamePlayer) this.#remembered = this.#tokens.own !== undefined;

    if (!isSamePlayer || !this.#unmark) {
      this.#unmark?.();
      this.#unmark = identity ? markInUse(identity.player) : undefined;
    }
    if (isSamePlayer && identity?.name === before?.name && identity?.guest === before?.guest) this.#identity = before;
    else this.#owner.identityChanged(identity);
  }
}

function isDeadToken(error: unknown): boolean {
  return error instanceof ParlorError && error.code === "bad_credentials";
}

/** The guest plays on meanwhile. `refused`, or the next welcome, asks for the token again. */
function ignoreRefusal(error: unknown): void {
  if (!(error instanceof ParlorError)) throw error;
}
