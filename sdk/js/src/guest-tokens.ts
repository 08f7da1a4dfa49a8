import { GuestList, type SavedGuest } from "./guest-list.js";
import type { Identity } from "./protocol.js";
import type { Store } from "./store.js";

/** Each is tried before a new guest is made, and each try counts against the logins of the address. */
const REFUSED_KEPT = 8;

/** The tokens of one client's own guest, and of all the guests of its device. */
export class GuestTokens {
  /** It tells a reloaded tab which of the device's guests it was. */
  readonly #ofClient: GuestList;
  readonly #ofDevice: GuestList;
  /** The client's own guest, if it has one, and those that were its own until they were refused. */
  #held: readonly SavedGuest[];

  constructor(urls: readonly string[], clientStore: Store, deviceStore: Store) {
    this.#ofClient = new GuestList(clientStore, "guest", urls);
    this.#ofDevice = new GuestList(deviceStore, "guests", urls);
    this.#held = this.#ofClient.read();
  }

  /** The guest that the client is, or was last. */
  get own(): SavedGuest | undefined {
    return this.held.find((guest) => !isRefused(guest));
  }

  /** The client's own guest, and then its refused ones. Another client may have saved a newer token for any. */
  get held(): SavedGuest[] {
    return refusedLast(this.#held).map((guest) => ({
      ...(this.#ofDevice.find(guest.player) ?? guest),
      refusedAt: guest.refusedAt,
    }));
  }

  /** In the order in which to try them: the client's before the device's others, and refused ones last. */
  get all(): SavedGuest[] {
    const { held } = this;
    const others = this.#ofDevice.read().filter(({ player }) => !held.some((guest) => guest.player === player));
    return refusedLast([...held, ...others]);
  }

  /** Notes who the client now is. `token` is one that the server has just issued or accepted. */
  follow({ player, name, guest }: Identity, token = this.#tokenOf(player)): void {
    if (!guest) {
      // A guest who registers becomes this account, and its token is revoked.
      this.forget(player);
      const { own } = this;
      if (own) this.#ofDevice.put({ ...own, setAside: true });
      this.#hold([]);
    } else if (token === undefined) {
      // The limit waits for a new guest, so that no refused one is dropped before it has been tried.
      this.#hold(withinLimit(this.#held.filter(isRefused)));
      this.#ofDevice.write(withinLimit(this.#ofDevice.read()));
    } else {
      this.#hold([...this.#held.filter((each) => isRefused(each) && each.player !== player), { player, name, token }]);
      this.#ofDevice.put({ player, name, token });
    }
  }

  /** The guest stays saved, because the database that knows it may come back. */
  noteRefusal(player: string): void {
    const marked = (guest: SavedGuest) =>
      guest.player === player && !isRefused(guest) ? { ...guest, refusedAt: Date.now() } : guest;
    this.#ofDevice.write(this.#ofDevice.read().map(marked));
    this.#hold(this.#held.map(marked));
  }

  forget(player: string): void {
    this.#ofDevice.remove(player);
    this.#hold(this.#held.filter((guest) => guest.player !== player));
  }

  #tokenOf(player: string): string | undefined {
    return this.all.find((guest) => guest.player === player)?.token;
  }

  #hold(guests: readonly SavedGuest[]): void {
    this.#held = guests;
    this.#ofClient.write(guests);
  }
}

export function isRefused(guest: SavedGuest): boolean {
  return guest.refusedAt !== undefined;
}

function refusedLast(guests: readonly SavedGuest[]): SavedGuest[] {
  return [...guests.filter((guest) => !isRefused(guest)), ...guests.filter(isRefused)];
}

/** Drops those that have been refused for longest. */
function withinLimit(guests: readonly SavedGuest[]): SavedGuest[] {
  const refused = guests.filter(isRefused).sort((a, b) => Number(a.refusedAt) - Number(b.refusedAt));
  const dropped = refused.slice(0, -REFUSED_KEPT);
  return guests.filter((guest) => !dropped.includes(guest));
}
