import type { Player } from "./protocol.js";
import { keyFor, type Store } from "./store.js";

export interface SavedGuest extends Player {
  readonly token: string;
  /** True once its client has gone on as an account. Such a guest comes back only when asked for. */
  readonly setAside?: boolean;
  /** When a server first refused the token since it last worked. Another database may have been at the address. */
  readonly refusedAt?: number;
}

/** Guests in a store, oldest first. Each address has a copy, so a cluster that gains or loses a node keeps them. */
export class GuestList {
  readonly #store: Store;
  readonly #keys: readonly string[];

  constructor(store: Store, subject: string, urls: readonly string[]) {
    this.#store = store;
    this.#keys = urls.map((url) => keyFor(subject, [url]));
  }

  read(): SavedGuest[] {
    const guests = this.#keys.flatMap((key) => this.#store.readList(key)).filter(isSavedGuest);
    return [...new Map(guests.map((guest) => [guest.player, guest])).values()];
  }

  write(guests: readonly SavedGuest[]): void {
    for (const key of this.#keys) this.#store.writeList(key, guests);
  }

  find(player: string): SavedGuest | undefined {
    return this.read().find((guest) => guest.player === player);
  }

  /** A guest who is already listed keeps its place. */
  put(guest: SavedGuest): void {
    const guests = new Map(this.read().map((each) => [each.player, each]));
    this.write([...guests.set(guest.player, guest).values()]);
  }

  remove(player: string): void {
    if (this.find(player)) this.write(this.read().filter((guest) => guest.player !== player));
  }
}

function isSavedGuest(value: unknown): value is SavedGuest {
  const { player, name, token } = Object(value);
  return [player, name, token].every((field) => typeof field === "string");
}
