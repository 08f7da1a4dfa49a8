import { type Client, ifUnused, ParlorError, type Player } from "@parlor/client";
import { tabStorage } from "../storage.js";
import { forgetLogin, loadLogin, type SavedLogin, saveLogin } from "./saved-login.js";

const INSIST = "parlor.insist";

/** Signs this tab in and out, and keeps the browser's saved login in step. */
export class Account {
  readonly #client: Client;
  readonly #changed: () => void;
  #restoring = false;
  /** The player whom the last load of this tab lost to another, and was asked to take back. */
  #insistsOn = tabStorage.getItem(INSIST);

  constructor(client: Client, changed: () => void) {
    this.#client = client;
    this.#changed = changed;
    tabStorage.removeItem(INSIST);
    client.on("newSession", () => this.#restore());
    client.on("identity", changed);
    client.on("status", ({ state }) => {
      if (state === "online") this.#insistsOn = null;
    });
    addEventListener("storage", changed);
  }

  /** Null for a guest too. */
  get user(): Player | null {
    const { identity } = this.#client;
    return identity?.guest === false ? identity : null;
  }

  /** The saved login, if this tab could go on as that account and has not. */
  get offer(): SavedLogin | null {
    return this.user || this.#restoring ? null : loadLogin();
  }

  /** The browser's guests that this tab could go on as. */
  get guestOffers(): Player[] {
    return this.user ? [] : this.#client.savedGuests.filter(({ player }) => player !== this.#client.identity?.player);
  }

  /** Whether the saved login is being tried, so that it is not yet known who the user is. */
  get restoring(): boolean {
    return this.#restoring;
  }

  /** Resolves to false if the user is signed in, but will not `stay` so as they asked. */
  async signIn(route: "auth.login" | "auth.register", name: string, password: string, stay: boolean): Promise<boolean> {
    const user = await this.#client.call(route, { name, password });
    if (stay) return this.#remember(user);
    this.#forget(user);
    return true;
  }

  async continueAs({ token }: SavedLogin): Promise<void> {
    try {
      await this.#client.call("auth.token", { token });
    } catch (error) {
      const revoked = error instanceof ParlorError && error.code === "bad_credentials";
      if (revoked && loadLogin()?.token === token) forgetLogin();
      this.#changed();
      throw error;
    }
  }

  async continueAsGuest(player: string): Promise<void> {
    await this.#client.continueAs(player).finally(this.#changed);
  }

  /** For a guest this is the end: nothing can sign in as it again. */
  async signOut(everywhere: boolean): Promise<void> {
    const { user } = this;
    await this.#client.call("auth.logout", { everywhere });
    this.#forget(user);
  }

  async changePassword(password: string, newPassword: string): Promise<void> {
    const { user } = this;
    await this.#client.call("auth.change_password", { password, new_password: newPassword });
    // The change revoked every token, this browser's included.
    if (user && isSaved(user)) await this.#remember(user);
  }

  async delete(password: string): Promise<void> {
    const { user } = this;
    await this.#client.call("auth.delete", { password });
    this.#forget(user);
  }

  /** Lets the next load of this tab take its player back from another tab. False if that needs the password. */
  insistAfterReload(): boolean {
    const { identity } = this.#client;
    if (this.user && !isSaved(this.user)) return false;
    if (identity) tabStorage.setItem(INSIST, identity.player);
    return true;
  }

  async #restore(): Promise<void> {
    const insistsOn = this.#insistsOn;
    const guest = this.guestOffers.find(({ player }) => player === insistsOn);
    if (this.#restoring || (!guest && (this.#client.identity || !loadLogin()))) return;
    this.#restoring = true;
    try {
      await (guest ? this.continueAsGuest(guest.player) : this.#restoreLogin(insistsOn));
    } catch (error) {
      // The lobby offers the login again if it is still good, and the password form if not.
      if (!(error instanceof ParlorError)) throw error;
    } finally {
      this.#restoring = false;
      this.#changed();
    }
  }

  async #restoreLogin(insistsOn: string | null): Promise<void> {
    await untilVisible();
    const saved = loadLogin();
    if (!saved) return;
    if (saved.player === insistsOn) await this.continueAs(saved);
    else await ifUnused(saved.player, () => this.continueAs(saved));
  }

  async #remember(user: Player): Promise<boolean> {
    try {
      const { token } = await this.#client.call("auth.remember", {});
      saveLogin({ ...user, token });
      return true;
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      // The server keeps no token in clear, so a restart can lose this reply.
      return error.code === "forgotten" && this.#remember(user);
    }
  }

  #forget(user: Player | null): void {
    if (isSaved(user)) forgetLogin();
    this.#changed();
  }
}

/** A forgotten tab that finds its network again should not take the account from another device. */
async function untilVisible(): Promise<void> {
  while (document.hidden) {
    await new Promise((resolve) => document.addEventListener("visibilitychange", resolve, { once: true }));
  }
}

function isSaved(user: Player | null): boolean {
  return user !== null && loadLogin()?.player === user.player;
}
