export interface TokenStorage {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
}

/** A storage that may be absent, full or blocked. The client then goes on with what it has in memory. */
export class Store {
  readonly #storage: TokenStorage | null | undefined;

  constructor(storage: TokenStorage | null | undefined) {
    this.#storage = storage;
  }

  read(key: string): string | undefined {
    try {
      return this.#storage?.getItem(key) ?? undefined;
    } catch {
      return undefined;
    }
  }

  write(key: string, value: string): void {
    try {
      this.#storage?.setItem(key, value);
    } catch {
      // Only a later client misses the value.
    }
  }

  readList(key: string): unknown[] {
    try {
      const list = JSON.parse(this.read(key) ?? "[]");
      return Array.isArray(list) ? list : [];
    } catch {
      return [];
    }
  }

  writeList(key: string, list: readonly unknown[]): void {
    this.write(key, JSON.stringify(list));
  }
}

/** The `localStorage` of a page. There is none outside a browser, or where site data is blocked. */
export function pageStorage(): TokenStorage | undefined {
  try {
    return globalThis.window?.localStorage;
  } catch {
    return undefined;
  }
}

/** Names a value that belongs to one server or cluster, in whatever order its addresses are given. */
export function keyFor(subject: string, urls: readonly string[]): string {
  return `parlor.${subject} ${[...urls].sort().join(" ")}`;
}
