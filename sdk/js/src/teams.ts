import type { RoomView } from "./protocol.js";

/** The team of a seat, counting from 0. It is null for a watcher, and in a game without teams. */
export function teamOf(room: Pick<RoomView, "teams">, seat: number | null): number | null {
  return seat !== null && room.teams > 0 ? seat % room.teams : null;
}
