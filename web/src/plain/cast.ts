import { Client, type RoomKind } from "@parlor/client";
import { serverAddress } from "../address.js";
import type { Entry } from "../entry/entry.js";
import { canStart, decidesStart } from "../room/seating.js";
import { clientVersion } from "../version.js";

/** Further seats stay empty. */
export const MAX_PLAYERS = 12;

interface Names {
  seat(seat: number): string;
  watcher: string;
}

/** The clients that fill a playground's room: one in each seat, and a watcher. */
export class Cast {
  readonly #clients = new Set<Client>();
  readonly #names: Names;
  readonly #args: Entry["args"];
  #room = "";
  #dismissed = false;

  /** Every player brings these arguments for `on_enter`. */
  constructor(names: Names, args: Entry["args"]) {
    this.#names = names;
    this.#args = args;
  }

  get dismissed(): boolean {
    return this.#dismissed;
  }

  /** Starts the match, if that many players are enough. The watcher comes last. */
  async gather(kind: RoomKind, count: number): Promise<Client[]> {
    const owner = await this.#signIn(this.#names.seat(0));
    this.#room = (await owner.call("room.create", { ...kind, listed: false, args: this.#args })).room;
    const players = [owner];
    const seats = Math.min(owner.room?.seats.length ?? 0, count);
    for (let seat = 1; seat < seats; ++seat) players.push(await this.seatPlayer(seat));
    const watcher = await this.#signIn(this.#names.watcher);
    await watcher.call("room.join", { room: this.#room, watch: true });

    // The owner is last, so that its reply comes after it has seen the others get ready.
    for (const player of [...players].reverse()) {
      if (player.room?.phase === "waiting") await player.call("room.ready", {});
    }
    if (owner.room?.phase === "waiting" && decidesStart(owner.room) && canStart(owner.room)) {
      await owner.call("room.start", {});
    }
    return [...players, watcher];
  }

  async seatPlayer(seat: number): Promise<Client> {
    const client = await this.#signIn(this.#names.seat(seat));
    try {
      await client.call("room.join", { room: this.#room, seat, args: this.#args });
      return client;
    } catch (error) {
      this.release(client);
      throw error;
    }
  }

  release(client: Client): void {
    this.#clients.delete(client);
    // Leaving first frees the seat at once. Whether that works or not, the link is to close.
    const close = () => client.close();
    if (client.status.state === "online") client.call("room.leave", {}).then(close, close);
    else close();
  }

  dismiss(): void {
    this.#dismissed = true;
    for (const client of this.#clients) this.release(client);
  }

  async #signIn(name: string): Promise<Client> {
    // The user's own guest must not be taken for a seat, nor a seat be offered to the user later.
    const client = new Client(serverAddress(), { guestStorage: null, version: clientVersion() });
    this.#clients.add(client);
    if (this.#dismissed) client.close();
    await client.call("auth.guest", { name });
    return client;
  }
}
