import type { ChatLine, Client, RoomView } from "@parlor/client";
import type { Door } from "../entry/use-door.js";

/** The room on screen. It outlasts the membership, because a tutorial client's room closes with its last move. */
export interface Visit<View = unknown> {
  room: RoomView<View>;
  /** The latest lines said since this page entered, oldest first. */
  chat: readonly (ChatLine & { id: number; heardAt: number })[];
  /** Why the user is no longer in the room; null while they are. */
  ended: string | null;
}

/** What a game's screen, and the parts that all games share, work from. */
export interface Table<View = unknown> extends Visit<View> {
  client: Client;
  online: boolean;
  door: Door;
  /** Returns to the lobby from a room that has ended. */
  dismiss(): void;
}
