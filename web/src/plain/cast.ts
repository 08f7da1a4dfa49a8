import { Client, type RoomKind } from "@parlor/client";
import { serverAddress } from "../address.js";

/** Further seats stay empty, which only a drop-in game can start with. */
const MAX_SEATS = 12;

/** The clients that fill a playground's room: one in each seat, and a watcher. */
export class Cast {
  readonly #clients: Client[] = [];
  #dismissed = false;

  get dismissed(): boolean {
    return this.#dismissed;
  }

  /** Resolves once the match has started. */
  async gather(kind: RoomKind, names: { seat(seat: number): string; watcher: string }): Promise<readonly Client[]> {
    const first = await this.#signIn(names.seat(0));
    const { room } = await first.call("room.create", { ...kind, listed: false });
    const seats = Math.min(first.room?.seats.length ?? 0, MAX_SEATS);
    for (let seat = 1; seat < seats; ++seat) await (await this.#signIn(names.seat(seat))).call("room.join", { room });
    const players = [...this.#clients];
    await (await this.#signIn(names.watcher)).call("room.join", { room, watch: true });
    for (const player of players) {
      if (player.room?.phase === "waiting") await player.call("room.ready", {});
    }
    return this.#clients;
  }

  dismiss(): void {
    this.#dismissed = true;
    // Leaving first frees the room at once. Whether that works or not, the link is to close.
    for (const client of this.#clients) {
      const close = () => client.close();
      if (client.status.state === "online") client.call("room.leave", {}).then(close, close);
      else close();
    }
  }

  async #signIn(name: string): Promise<Client> {
    // The user's own guest must not be taken for a seat, nor a seat be offered to the user later.
    const client = new Client(serverAddress(), { guestStorage: null });
    this.#clients.push(client);
    if (this.#dismissed) client.close();
    await client.call("auth.guest", { name });
    return client;
  }
}
