import type { Identity, Player, RoomView } from "@parlor/client";
import type { Text } from "../i18n/en.js";
import { markedName, type Named } from "../ui/name.js";

const BOT_PREFIX = "bot:";

export function isBot({ player }: Player): boolean {
  return player.startsWith(BOT_PREFIX);
}

/** The server names its bots in English, after their seats. */
export function named(who: Identity, text: Text): Named {
  if (!isBot(who)) return who;
  return { name: text.room.botName(Number(who.player.slice(BOT_PREFIX.length)) + 1), guest: false };
}

export function namedInSeat(room: RoomView, seat: number, text: Text): Named {
  const player = room.seats[seat];
  return player ? named(player, text) : { name: text.room.emptySeat, guest: false };
}

export function nameInSeat(room: RoomView, seat: number, text: Text): string {
  return markedName(namedInSeat(room, seat, text), text);
}
