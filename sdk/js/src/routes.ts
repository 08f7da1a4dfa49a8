// The routes of docs/protocol.md, docs/accounts.md, docs/lobby.md and docs/games.md.

import type { GameRoutes } from "./game-routes.js";
import type { Routes as ArpgRoutes } from "./games/arpg.js";
import type { Patch } from "./patch.js";
import type { Identity, MatchResult, RoomView } from "./protocol.js";
import type { WorldRoutes } from "./world-routes.js";

export interface RoomSummary extends Pick<RoomView, "room" | "game" | "options" | "turn_ms" | "phase"> {
  readonly seats: number;
  readonly taken: number;
  readonly watchers: number;
  /** The names of the first 8 seated players. */
  readonly players: readonly string[];
  /** Whether each of those is a guest. */
  readonly guests: readonly boolean[];
}

export interface RoomList {
  readonly rooms: readonly RoomSummary[];
  /** The `after` of the next page, or null on the last. */
  readonly next: string | null;
}

export interface GameRecord {
  readonly game: string;
  readonly played: number;
  readonly won: number;
  /** Null before a rated match. */
  readonly rating: number | null;
  /** What the last rated match did to the rating. */
  readonly change: number | null;
}

export interface Profile extends Identity {
  readonly games: readonly GameRecord[];
}

export interface MatchSummary extends Pick<RoomView, "room" | "game" | "options"> {
  readonly match: string;
  /** By seat. */
  readonly players: readonly Identity[];
  readonly result: MatchResult;
  /** The seats that left before the end. */
  readonly quitters: readonly number[];
  readonly rated: boolean;
  /** Milliseconds since 1970. */
  readonly finished_at: number;
  /** False if the match was too long to record. */
  readonly replay: boolean;
}

export interface History {
  /** Newest first. */
  readonly matches: readonly MatchSummary[];
  /** The `after` of the next page, or null on the last. */
  readonly next: string | null;
}

export interface ReplayPage extends MatchSummary {
  readonly steps: readonly { readonly time: number; readonly patch: Patch }[];
  /** The `from` of the next page, or null on the last. */
  readonly next: number | null;
}

export interface SlotVersion {
  readonly slot: string;
  /** 0 for an empty slot. Each put gives a higher one than the slot has ever had. */
  readonly version: number;
}

export interface LeaderboardEntry extends Identity {
  /** Equal ratings share one. */
  readonly rank: number;
  readonly rating: number;
  /** What the last rated match did to the rating. */
  readonly change: number;
}

export interface Leaderboard {
  /** Best first. */
  readonly entries: readonly LeaderboardEntry[];
}

/** Players are matched with those who ask for the same. What is left out takes the game's default. */
export interface RoomKind {
  game: string;
  options?: Record<string, unknown>;
  /** The time allowed for a turn; 0 for no clock. */
  turn_ms?: number;
}

type NoArgs = Record<string, never>;

/** The files that `parlor codegen` writes for your own routes add them here. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be augmented
export interface GeneratedRoutes {}

/** What `Client.call` takes and gives. A route that you declare by hand hides a generated one of the same name. */
export type AllRoutes = Routes & Omit<GeneratedRoutes, keyof Routes>;

/** Parlor's own routes. `room.act` is `Client.act`. You can add others by module augmentation. */
export interface Routes extends GameRoutes, WorldRoutes, ArpgRoutes {
  "auth.guest": { args: { name?: string }; result: Identity };
  "auth.register": { args: { name: string; password: string }; result: Identity };
  "auth.login": { args: { name: string; password: string }; result: Identity };
  "auth.remember": { args: NoArgs; result: { token: string; expires_at: number } };
  "auth.token": { args: { token: string }; result: Identity };
  "auth.logout": { args: { everywhere?: boolean }; result: unknown };
  "auth.change_password": { args: { password: string; new_password: string }; result: unknown };
  "auth.delete": { args: { password: string }; result: unknown };

  "room.create": { args: RoomKind & { room?: string; listed?: boolean }; result: { room: string; seat: number } };
  "room.join_or_create": { args: RoomKind & { listed?: boolean }; result: { room: string; seat: number } };
  "room.join": { args: { room: string; watch?: boolean }; result: { room: string; seat: number | null } };
  "room.list": { args: { game?: string; after?: string; limit?: number }; result: RoomList };
  "room.ready": { args: { ready?: boolean }; result: unknown };
  "room.view": { args: NoArgs; result: RoomView };
  "room.leave": { args: NoArgs; result: unknown };
  "room.add_bot": { args: { level?: number }; result: unknown };
  "room.kick": { args: { player: string }; result: unknown };
  "room.autoplay": { args: { on: boolean }; result: unknown };
  "room.chat": { args: { text: string }; result: unknown };
  "room.mute": { args: { player?: string; muted?: boolean }; result: { muted: readonly string[] } };

  "queue.join": { args: RoomKind & { bots?: boolean }; result: { bots_after_ms: number | null } };
  "queue.leave": { args: NoArgs; result: unknown };

  "leaderboard.top": { args: { game: string; limit?: number }; result: Leaderboard };
  "leaderboard.around": { args: { game: string; player?: string; limit?: number }; result: Leaderboard };

  "player.profile": { args: { player?: string }; result: Profile };
  "player.history": { args: { player?: string; after?: string; limit?: number }; result: History };
  "match.replay": { args: { match: string; from?: number }; result: ReplayPage };

  "save.list": { args: NoArgs; result: { slots: readonly SlotVersion[] } };
  "save.get": { args: { slot: string }; result: SlotVersion & { data: unknown } };
  "save.put": { args: { slot: string; data: unknown; version?: number }; result: SlotVersion };
  "save.delete": { args: { slot: string; version?: number }; result: unknown };

  "doudizhu.moves": { args: { hand: string; last: string | null }; result: { moves: readonly string[] } };
}
