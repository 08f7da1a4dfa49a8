// What can be said about any room, whatever its game.

import type { RoomView } from "@parlor/client";
import type { Text } from "../i18n/en.js";
import { lookUp } from "../i18n/language.js";
import { markedName } from "../ui/name.js";
import { canStart, decidesStart, hasRangeOfSeats, lacksPlayers, startingSeats } from "./seating.js";
import type { Table } from "./table.js";

export interface Commentary {
  headline: string;
  detail?: string;
}

export function beforeMatch(room: RoomView, { room: text }: Text): Commentary {
  const lacking = lacksPlayers(room);
  if (room.seat === null) return { headline: lacking ? text.waitingForPlayers : text.waitingToStart };
  const duel = room.seats.length === 2;
  if (lacking) return { headline: duel ? text.waitingForOpponent : text.waitingForPlayers, detail: text.shareLink };
  if (decidesStart(room)) {
    if (!canStart(room))
      return { headline: text.waitingForOthers, detail: room.teams > 0 ? text.teamsNeeded : undefined };
    return { headline: text.pressStart, detail: whoWouldSitOut(room, text) };
  }
  if (!room.seats[room.seat]?.ready) return { headline: text.pressReady };
  if (hasRangeOfSeats(room) && room.owner !== null) return { headline: text.waitingForOwner };
  return { headline: duel ? text.waitingForReady : text.waitingForOthers };
}

function whoWouldSitOut(room: RoomView, text: Text["room"]): string | undefined {
  const unready = room.seats.filter(Boolean).length - startingSeats(room).length;
  return unready > 0 ? text.wouldSitOut(unready) : undefined;
}

export function voidMatch({ result: text }: Text): Commentary {
  return { headline: text.void, detail: text.outcomes.void };
}

/** The most pressing news about the room and its players, if there is any. */
export function roomNews({ room, ended }: Table, text: Text): string | undefined {
  if (ended !== null) return lookUp(text.room.ended, ended) ?? text.room.noLongerIn;
  const dropped = room.seats.find((player) => player && !player.online);
  if (dropped) return text.room.seatHeld(markedName(dropped, text));
  if (room.phase !== "over" || room.seat === null || lacksPlayers(room)) return undefined;
  if (decidesStart(room)) return canStart(room) ? whoWouldSitOut(room, text.room) : text.room.waitingForOthers;
  if (room.seats[room.seat]?.ready) return text.room.rematchAsked;
  const eager = room.seats.find((player) => player?.ready && !player.bot);
  return eager ? text.room.rematchOffered(markedName(eager, text)) : undefined;
}
