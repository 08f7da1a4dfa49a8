// What the server's rules for seats allow, so that the page offers nothing that would be refused.

import { type RoomView, teamOf } from "@parlor/client";

export function hasRangeOfSeats(room: RoomView): boolean {
  return room.min_seats < room.seats.length;
}

export function lacksPlayers(room: RoomView): boolean {
  return room.seats.filter(Boolean).length < room.min_seats;
}

/** Only the queue fills the seats of a rated match. */
export function hasFreeSeat(room: RoomView): boolean {
  return room.seats.includes(null) && (room.phase !== "playing" || (room.late_join && !room.rated));
}

export function sitsOut(room: RoomView, seat: number | null): boolean {
  return seat !== null && room.phase !== "waiting" && room.sitting_out.includes(seat);
}

export function isInMatch(room: RoomView, seat: number | null): boolean {
  return seat !== null && room.phase === "playing" && !sitsOut(room, seat);
}

/** In any other game, a player who leaves forfeits the match. */
export function outlastsLeavers(room: RoomView): boolean {
  return room.late_join || room.teams > 0 || hasRangeOfSeats(room);
}

/** Whether it is for this member to say when the next match starts. */
export function decidesStart(room: RoomView): boolean {
  const isOwner = room.seat !== null && room.seats[room.seat]?.player === room.owner;
  return isOwner && room.phase !== "playing" && room.start === "ready" && hasRangeOfSeats(room);
}

/** The seats that would play if this member started the match now. */
export function startingSeats(room: RoomView): number[] {
  return [...room.seats.entries()]
    .filter(([seat, player]) => seat === room.seat || (player?.ready && player.online))
    .map(([seat]) => seat);
}

export function canStart(room: RoomView): boolean {
  const seats = startingSeats(room);
  const teams = new Set(seats.map((seat) => teamOf(room, seat)));
  return seats.length >= room.min_seats && teams.size >= Math.min(seats.length, room.teams);
}
