// What can be said about any room, whatever its game.

import type { RoomView } from "@parlor/client";
import type { Text } from "../i18n/en.js";
import { lookUp } from "../i18n/language.js";
import { markedName } from "../ui/name.js";
import type { Table } from "./table.js";

export interface Commentary {
  headline: string;
  detail?: string;
}

export function beforeMatch(room: RoomView, { room: text }: Text): Commentary {
  const full = !room.seats.includes(null);
  if (room.seat === null) return { headline: full ? text.waitingToStart : text.waitingForPlayers };
  const duel = room.seats.length === 2;
  if (!full) return { headline: duel ? text.waitingForOpponent : text.waitingForPlayers, detail: text.shareLink };
  if (!room.seats[room.seat]?.ready) return { headline: text.pressReady };
  return { headline: duel ? text.waitingForReady : text.waitingForOthers };
}

export function voidMatch({ result: text }: Text): Commentary {
  return { headline: text.void, detail: text.outcomes.void };
}

/** The most pressing news about the room and its players, if there is any. */
export function roomNews({ room, ended }: Table, text: Text): string | undefined {
  if (ended !== null) return lookUp(text.room.ended, ended) ?? text.room.noLongerIn;
  const dropped = room.seats.find((player) => player && !player.online);
  if (dropped) return text.room.seatHeld(markedName(dropped, text));
  if (room.phase !== "over" || room.seat === null || room.seats.includes(null)) return undefined;
  if (room.seats[room.seat]?.ready) return text.room.rematchAsked;
  const eager = room.seats.find((player) => player?.ready && !player.bot);
  return eager ? text.room.rematchOffered(markedName(eager, text)) : undefined;
}
