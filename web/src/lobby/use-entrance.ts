import type { Client, Routes } from "@parlor/client";
import { useState } from "preact/hooks";
import type { Account } from "../account/account.js";
import type { Destination, Door } from "../entry/use-door.js";
import { useRequest } from "../ui/notices.js";

/** The ways from the lobby into a room, and the name to enter under. */
export interface Entrance {
  /** A guest chooses a name, and an account has one. */
  guest: boolean;
  name: string;
  setName(name: string): void;
  play(game: string): void;
  /** Leaves a refusal for the caller to show. */
  create(room: Routes["room.create"]["args"]): Promise<void>;
  join(destination: Destination): void;
  watch(destination: Destination): void;
}

export function useEntrance(client: Client, { user }: Account, door: Door): Entrance {
  const request = useRequest();
  const player = client.identity?.player;
  // What was typed for one guest must not rename another, whom the user has continued as since.
  const [typed, setTyped] = useState<{ name: string; player?: string } | null>(null);
  const draft = typed && typed.player === player ? typed.name : undefined;
  const name = draft ?? client.identity?.name ?? "";

  // Signing a guest in each time covers a changed name. Without one, a guest who comes back keeps its own.
  const signInAnd = async (enter: () => unknown) => {
    if (!user) await client.call("auth.guest", { name: name.trim() || undefined });
    // A guest who has come back may still have a seat.
    if (!client.room) await enter();
  };

  return {
    guest: !user,
    name: user?.name ?? name,
    setName: (name) => setTyped({ name, player }),
    play: (game) => request(() => signInAnd(() => door.play({ game }))),
    create: (room) => signInAnd(() => client.call("room.create", room)),
    join: (destination) => request(() => signInAnd(() => door.join(destination))),
    watch: (destination) => request(() => signInAnd(() => door.watch(destination))),
  };
}
