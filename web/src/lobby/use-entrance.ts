import { type Client, ParlorError, type Routes } from "@parlor/client";
import { useState } from "preact/hooks";
import type { Account } from "../account/account.js";
import { goTo, showInAddressBar } from "../address.js";
import { useText } from "../i18n/language.js";
import { useNotice, useRequest } from "../ui/notices.js";
import type { Queue } from "./use-queue.js";

/** The ways into a room, and the name to enter under. */
export interface Entrance {
  /** A guest chooses a name, and an account has one. */
  guest: boolean;
  name: string;
  setName(name: string): void;
  /** Looks for a match through the queue. */
  play(game: string): void;
  create(room: Routes["room.create"]["args"]): void;
  /** Takes a seat, or watches if none is free. */
  join(room: string): void;
  watch(room: string): void;
}

export function useEntrance(client: Client, { user }: Account, queue: Queue): Entrance {
  const text = useText();
  const notify = useNotice();
  const request = useRequest();
  const player = client.identity?.player;
  // What was typed for one guest must not rename another, whom the user has continued as since.
  const [typed, setTyped] = useState<{ name: string; player?: string } | null>(null);
  const draft = typed && typed.player === player ? typed.name : undefined;
  const name = draft ?? client.identity?.name ?? "";

  // Signing a guest in each time covers a changed name. Without one, a guest who comes back keeps its own.
  const signInAnd = (enter: () => unknown) =>
    request(async () => {
      if (!user) await client.call("auth.guest", { name: name.trim() || undefined });
      // A guest who has come back may still have a seat.
      if (!client.room) await enter();
    });

  // A world is entered with a hero, so the invitation is carried on to the choice of one.
  const goIn = async (room: string, watch: boolean) => {
    try {
      await client.call("room.join", { room, watch });
    } catch (error) {
      if (!(error instanceof ParlorError && error.code === "needs_character")) throw error;
      showInAddressBar(room);
      goTo({ name: "heroes" });
    }
  };

  const sitOrWatch = async (room: string) => {
    try {
      await goIn(room, false);
    } catch (error) {
      if (!(error instanceof ParlorError && error.code === "room_full")) throw error;
      await goIn(room, true);
      notify(text.lobby.watchingInstead);
    }
  };

  return {
    guest: !user,
    name: user?.name ?? name,
    setName: (name) => setTyped({ name, player }),
    play: (game) => signInAnd(() => queue.join({ game })),
    create: (room) => signInAnd(() => client.call("room.create", room)),
    join: (room) => signInAnd(() => sitOrWatch(room)),
    watch: (room) => signInAnd(() => goIn(room, true)),
  };
}
