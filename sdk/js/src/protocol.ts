// The shapes of docs/protocol.md.

export const PROTOCOL_VERSION = 1;

export const ClientKind = { hello: 0, call: 1, notify: 2, ping: 3 } as const;
export const ServerKind = { welcome: 0, reply: 1, push: 2, pong: 3, bye: 4 } as const;

/** What a hello says besides the protocol's number. */
export interface Hello {
  version?: string;
  patches?: "compact";
  resume?: string;
  seen?: number;
}

export interface Welcome {
  session: string;
  resumed: boolean;
  last_call: number;
  identity: Identity | null;
  room: string | null;
  heartbeat_ms: number;
  timeout_ms: number;
  max_request: number;
}

export interface Refusal {
  code: string;
  message: string;
}

export type Reply = [kind: typeof ServerKind.reply, seq: number, id: number, error: Refusal | null, result: unknown];
export type Push = [kind: typeof ServerKind.push, seq: number, topic: string, data: unknown];
export type ServerMessage =
  | [kind: typeof ServerKind.welcome, welcome: Welcome]
  | Reply
  | Push
  | [kind: typeof ServerKind.pong, stamp: number, serverMs: number]
  | [kind: typeof ServerKind.bye, code: string, text: string];

export interface Player {
  /** An opaque id, which a guest keeps when it registers. */
  readonly player: string;
  readonly name: string;
}

export interface Identity extends Player {
  /** True for a player who has no password. A guest may use any name, an account's too, so mark it as one. */
  readonly guest: boolean;
}

export interface MatchResult {
  /** Seats. None is a draw, unless the reason is `void`: then nobody moved, and the match does not count. */
  readonly winners: readonly number[];
  readonly reason: string;
  /** By seat. Empty in a game without points. */
  readonly scores: readonly number[];
  /** By seat, its place from 1, or 0 for a seat that has none. It is absent unless the game gave places. */
  readonly ranks?: readonly number[];
}

/** How a match ended for one of its players. */
export interface EndedMatch extends Pick<RoomView, "room" | "game" | "match_id" | "rated"> {
  readonly seat: number;
  readonly result: MatchResult;
}

/** The scores of a table since a seat last changed hands, each list by seat. */
export interface ScoreSheet {
  readonly totals: readonly number[];
  /** The last 32 matches, oldest first. */
  readonly rounds: readonly (readonly number[])[];
}

export interface ChatLine extends Identity {
  /** Null for a watcher. */
  readonly seat: number | null;
  readonly text: string;
}

export interface Seat extends Identity {
  readonly ready: boolean;
  /** False while the seat is held for a player whose link dropped. */
  readonly online: boolean;
  /** A bot's level, from 1 to 3; null for a person. */
  readonly bot: number | null;
  /** True while a bot plays for a person who asked for that, or who let the clock run out. */
  readonly autoplay: boolean;
}

/** One step of a tick game. */
export interface Tick {
  /** The room after it. */
  readonly room: RoomView;
  /** The number of the last control that was applied, or 0. */
  readonly ack: number;
  /** How many controls were waiting behind that one. */
  readonly spare: number;
  /**
   * In a world, the entities that changed: an id, its plain patch, the next id, and so on. From a compact tick, each
   * patch is `[entity]` or `[]`. With `patches: "in-place"` the list is empty.
   */
  readonly entities: readonly unknown[];
}

/** One frame of a frame-sync match: its number, the inputs with their seats, and any seats that left for good. */
export type FramePush = readonly [
  frame: number,
  inputs: readonly (readonly [seat: number, data: unknown])[],
  left?: readonly number[],
];

export type GameOptions = Readonly<Record<string, unknown>>;

/** What a room shows of itself in `room.list`, and can be found by. */
export type RoomProperties = Readonly<Record<string, string | number | boolean>>;

/** A room as one member sees it. `View` is what the room's game shows. */
export interface RoomView<View = unknown> {
  readonly room: string;
  readonly game: string;
  readonly options: GameOptions;
  /** Whether a match starts when all are ready, or as soon as anyone is. */
  readonly start: "ready" | "anyone";
  /** The time allowed for a turn; 0 without a clock. */
  readonly turn_ms: number;
  /** False for a private room. */
  readonly listed: boolean;
  /** True if joining needs a password. */
  readonly locked: boolean;
  /** How many players a match needs. If there are more seats than that, the owner can call `room.start`. */
  readonly min_seats: number;
  /** How many teams there are; 0 without teams. See `teamOf`. */
  readonly teams: number;
  /** Whether a player can join a match that is running. */
  readonly late_join: boolean;
  /** The player who can add bots, kick and start. A matchmade room has none. */
  readonly owner: string | null;
  /** Null for a watcher. */
  readonly seat: number | null;
  readonly seats: readonly (Seat | null)[];
  /** The seats whose players take no part in this match. They see what a watcher sees. */
  readonly sitting_out: readonly number[];
  readonly watchers: readonly Identity[];
  readonly phase: "waiting" | "playing" | "over";
  readonly match: number;
  /** Names the match on show, for its replay. */
  readonly match_id: string | null;
  readonly at: string;
  readonly result: MatchResult | null;
  /** It can turn false at the end, as when a player made no move. */
  readonly rated: boolean;
  /** By seat, the room time at which its turn runs out, or null while its clock stands. See `Client.timeLeft`. */
  readonly clocks: readonly (number | null)[];
  readonly sheet: ScoreSheet;
  /** Ticks a second, and how many this match has had. Both are 0 in a game of turns. */
  readonly tick_rate: number;
  readonly tick: number;
  readonly view: View;
}
