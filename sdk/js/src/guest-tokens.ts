import { GuestList, type SavedGuest } from "./guest-list.js";
import type { Identity } from "./protocol.js";
import type { Store } from "./store.js";

/** The tokens of one client's own guest, and of all the guests of its device. */
export class GuestTokens {
  /** It holds one guest at most, and tells a reloaded tab which of the device's guests it was. */
  readonly #ofClient: GuestList;
  readonly #ofDevice: GuestList;
  #own?: SavedGuest;

  constructor(urls: readonly string[], clientStore: Store, deviceStore: Store) {
    this.#ofClient = new GuestList(clientStore, "guest", urls);
    this.#ofDevice = new GuestList(deviceStore, "guests", urls);
    [this.#own] = this.#ofClient.read();
  }

  /** The guest that the client is, or was last. Another client may have saved a newer token for it. */
  get own(): SavedGuest | undefined {
    return this.#own && (this.#ofDevice.find(this.#own.player) ?? this.#own);
  }

  /** The client's own guest comes first. */
  get all(): SavedGuest[] {
    const { own } = this;
    const others = this.#ofDevice.read().filter(({ player }) => player !== own?.player);
    return own ? [own, ...others] : others;
  }

  /** Notes who the client now is. `token` is one that the server has just issued or accepted. */
  follow({ player, name, guest }: Identity, token = this.#tokenOf(player)): void {
    if (guest) {
      this.#setOwn(token === undefined ? undefined : { player, name, token });
      return;
    }
    // A guest who registers becomes this account, and its token is revoked.
    this.forget(player);
    const { own } = this;
    if (own) this.#ofDevice.put({ ...own, setAside: true });
    this.#setOwn(undefined);
  }

  forget(player: string): void {
    this.#ofDevice.remove(player);
    if (this.#own?.player === player) this.#setOwn(undefined);
  }

  #tokenOf(player: string): string | undefined {
    return this.all.find((guest) => guest.player === player)?.token;
  }

  #setOwn(guest: SavedGuest | undefined): void {
    this.#own = guest;
    this.#ofClient.write(guest ? [guest] : []);
    if (guest) this.#ofDevice.put(guest);
  }
}
