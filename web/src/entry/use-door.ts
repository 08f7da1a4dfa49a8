import { type Client, ParlorError, type RoomKind } from "@parlor/client";
import { useRef, useState } from "preact/hooks";
import { goTo, showInAddressBar } from "../address.js";
import { ARPG } from "../arpg/view.js";
import { gameName, ownGames } from "../games.js";
import { lookUp, useText } from "../i18n/language.js";
import type { Queue } from "../lobby/use-queue.js";
import { plainWords } from "../plain/words.js";
import { hasFreeSeat } from "../room/seating.js";
import { useNotice } from "../ui/notices.js";
import { type Entry, hasFields, isUndeclared, type Way } from "./entry.js";

/** A room to enter. A code or an invitation tells only its id. */
export interface Destination {
  room: string;
  game?: string;
  locked?: boolean;
  seat?: number;
}

/** The ways to a seat. Each goes straight in, unless it has to ask for a password or for `on_enter`'s arguments. */
export interface Door {
  /** The way that is waiting for the user's answers. */
  asking: Way | null;
  close(way: Way): void;
  /** Looks for a match through the queue, or for any room of a game that has no queue. */
  play(kind: RoomKind): Promise<void>;
  /** Takes a seat, or watches if none is free. A watcher of that room may call it too. */
  join(destination: Destination): Promise<void>;
  watch(destination: Destination): Promise<void>;
  addBot(game: string, seat: number, level: number): Promise<void>;
}

export function useDoor(client: Client, queue: Queue): Door {
  const text = useText();
  const notify = useNotice();
  const [asking, setAsking] = useState<Way | null>(null);
  // This spares a watcher who takes a seat from typing the password again.
  const lastEntered = useRef<{ room: string; password?: string }>(null);
  const knownPassword = (room: string) =>
    lastEntered.current?.room === room ? lastEntered.current.password : undefined;
  const describe = (game: string) => client.call("game.describe", { game });

  const pass = async (way: Way) => {
    if (way.locked || hasFields(way.args)) return setAsking(way);
    try {
      await way.enter({});
    } catch (error) {
      if (!(error instanceof ParlorError)) throw error;
      const isGamesOwn = lookUp(text.refusals, error.code) === undefined;
      if (error.code === "wrong_password") setAsking({ ...way, locked: true });
      else if (isGamesOwn && isUndeclared(way.args)) setAsking({ ...way, refusal: error });
      else throw error;
    }
  };

  const goIn = async ({ room, game }: Destination, how: Entry & { watch?: boolean; seat?: number }) => {
    const password = how.password ?? knownPassword(room);
    try {
      await client.call("room.join", { ...how, room, password });
      lastEntered.current = { room, password };
    } catch (error) {
      if (isRefusal(error, "wrong_password")) lastEntered.current = null;
      if (!isRefusal(error, "needs_character")) throw error;
      if (game && game !== ARPG) return notify(plainWords(text).world);
      // A world is entered with a hero, so the invitation is carried on to the choice of one.
      showInAddressBar(room);
      goTo({ name: "heroes" });
    }
  };

  const sitOrWatch = async (destination: Destination, entry: Entry) => {
    // The server seats only those who are outside.
    if (client.room?.seat === null) await client.call("room.leave", {});
    try {
      await goIn(destination, { ...entry, seat: destination.seat });
    } catch (error) {
      if (!isRefusal(error, "room_full")) throw error;
      await goIn(destination, { password: entry.password, watch: true });
      notify(text.lobby.watchingInstead);
    }
  };

  const wayTo = ({ room, locked }: Destination) => ({
    title: text.room.title(room),
    action: text.lobby.join,
    locked: locked && knownPassword(room) === undefined,
  });

  const sit = async (destination: Destination) => {
    const game = destination.game ? await describe(destination.game) : null;
    // The others would have a player who never reports a result.
    if (game?.frame_sync) return notify(plainWords(text).frameSync);
    const args = game?.entry_args ?? null;
    await pass({ ...wayTo(destination), args, enter: (entry) => sitOrWatch(destination, entry) });
  };

  // Only a member can learn a private room's game, and so what a seat there asks for.
  const lookThenSit = async ({ room }: Destination, { password }: Entry) => {
    try {
      await goIn({ room }, { password, watch: true });
    } catch (error) {
      if (!isRefusal(error, "room_full")) throw error;
      return sitOrWatch({ room }, { password });
    }
    const seen = client.room;
    if (!seen || seen.seat !== null) return;
    if (hasFreeSeat(seen)) await sit({ room, game: seen.game });
    else notify(text.lobby.watchingInstead);
  };

  const anyGameAsks = async () => {
    const descriptions = await Promise.all((await ownGames(client)).map(describe));
    return descriptions.some(({ entry_args }) => entry_args !== null);
  };

  return {
    asking,
    close: (way) => setAsking((current) => (current === way ? null : current)),
    async play(kind) {
      const game = await describe(kind.game);
      const enter = async ({ args }: Entry) =>
        game.queue ? queue.join({ ...kind, args }) : client.call("room.join_or_create", { ...kind, args });
      await pass({ title: gameName(kind.game, text), action: text.lobby.play, args: game.entry_args, enter });
    },
    async join(destination) {
      if (destination.game || !(await anyGameAsks())) return sit(destination);
      return pass({ ...wayTo(destination), enter: (entry) => lookThenSit(destination, entry) });
    },
    watch(destination) {
      const enter = ({ password }: Entry) => goIn(destination, { password, watch: true });
      return pass({ ...wayTo(destination), action: text.lobby.watch, enter });
    },
    async addBot(game, seat, level) {
      const enter = ({ args }: Entry) => client.call("room.add_bot", { level, seat, args });
      await pass({ title: text.room.addBot, action: text.entry.add, args: (await describe(game)).entry_args, enter });
    },
  };
}

function isRefusal(error: unknown, code: string): boolean {
  return error instanceof ParlorError && error.code === code;
}
