import { keyFor, type Store } from "./store.js";

const KEPT = 32;

/** The latest matches whose result the program has been given, by a view or by a push, which the server may repeat. */
export class KnownResults {
  readonly #store: Store;
  readonly #key: string;
  #known: unknown[] = [];

  constructor(store: Store, urls: readonly string[]) {
    this.#store = store;
    this.#key = keyFor("results", urls);
  }

  /** Returns false if it was known. The seat is part of the name, because two players may share the store. */
  add(match: string, seat: number): boolean {
    const name = `${match} ${seat}`;
    if (this.#known.includes(name)) return false;
    const known = new Set([...this.#store.readList(this.#key), ...this.#known]);
    const isNew = !known.has(name);
    this.#known = [...known.add(name)].slice(-KEPT);
    this.#store.writeList(this.#key, this.#known);
    return isNew;
  }
}
