// Written by `parlor codegen --lang typescript`. Change the server's routes, and run scripts/codegen.

import type * as arpg from "../games/arpg.js";
import type * as doudizhu from "../games/doudizhu.js";
import type * as protocol from "../protocol.js";

export type LoginToken = {
  readonly token: string;
  readonly expires_at: number;
};

export type StoredCharacter = {
  readonly name: string;
  readonly room: string | null;
  readonly character: unknown;
};

export type CharacterList = {
  readonly characters: readonly StoredCharacter[];
};

export const ValueKind = ["boolean", "int32", "int64", "real", "text", "any", "optional", "list", "choice", "record", "variant", "map"] as const;
export type ValueKind = (typeof ValueKind)[number];

export type ValueField = {
  readonly name: string;
  readonly type: ValueType;
};

export type ValueType = {
  readonly kind: ValueKind;
  readonly name: string;
  readonly choices: readonly string[];
  readonly fields: readonly ValueField[];
  readonly parts: readonly ValueType[];
  readonly tag: string;
  readonly packed: boolean;
};

export type GameDescription = {
  readonly tick_rate: number;
  readonly turns: boolean;
  readonly bot: boolean;
  readonly drop_in: boolean;
  readonly late_join: boolean;
  readonly teams: number;
  readonly world: boolean;
  readonly options: ValueType;
  readonly view: ValueType;
  readonly command: ValueType | null;
  readonly control: ValueType | null;
  readonly queue: boolean;
  readonly entry_args: ValueType | null;
  readonly frame_sync: boolean;
};

export type GameList = {
  readonly games: readonly string[];
};

export type LeaderboardEntry = {
  readonly rank: number;
  readonly player: string;
  readonly name: string;
  readonly rating: number;
  readonly change: number;
  readonly guest: boolean;
};

export type Leaderboard = {
  readonly entries: readonly LeaderboardEntry[];
};

export type MatchFramePage = {
  readonly seed: number;
  readonly seats: number;
  readonly teams: number;
  readonly tick_rate: number;
  readonly options: protocol.GameOptions;
  readonly frames: readonly unknown[];
  readonly next: number | null;
};

export type ReplacedPlayer = {
  readonly player: string;
  readonly name: string;
  readonly guest: boolean;
  readonly seat: number;
};

export type ReplayStep = {
  readonly time: number;
  readonly patch: unknown;
};

export type ReplayPage = {
  readonly match: string;
  readonly room: string;
  readonly game: string;
  readonly options: protocol.GameOptions;
  readonly players: readonly protocol.Identity[];
  readonly result: protocol.MatchResult;
  readonly quitters: readonly number[];
  readonly replaced: readonly ReplacedPlayer[];
  readonly rated: boolean;
  readonly finished_at: number;
  readonly replay: boolean;
  readonly steps: readonly ReplayStep[];
  readonly next: number | null;
};

export type MatchSummary = {
  readonly match: string;
  readonly room: string;
  readonly game: string;
  readonly options: protocol.GameOptions;
  readonly players: readonly protocol.Identity[];
  readonly result: protocol.MatchResult;
  readonly quitters: readonly number[];
  readonly replaced: readonly ReplacedPlayer[];
  readonly rated: boolean;
  readonly finished_at: number;
  readonly replay: boolean;
};

export type History = {
  readonly matches: readonly MatchSummary[];
  readonly next: string | null;
};

export type GameRecord = {
  readonly game: string;
  readonly played: number;
  readonly won: number;
  readonly rating: number | null;
  readonly change: number | null;
};

export type Profile = {
  readonly player: string;
  readonly name: string | null;
  readonly guest: boolean;
  readonly games: readonly GameRecord[];
};

export type Queued = {
  readonly bots_after_ms: number | null;
};

export type FrameChecksum = readonly [frame: number, checksum: unknown];

export type Control = readonly [seq: number, seen: number, fields: unknown];

export type Seated = {
  readonly room: string;
  readonly seat: number;
};

export type FramePage = {
  readonly frames: readonly unknown[];
  readonly next: number | null;
};

export type InputAt = readonly [frame: number, data: unknown];

export type Joined = {
  readonly room: string;
  readonly seat: number | null;
};

export const Phase = ["waiting", "playing", "over"] as const;
export type Phase = (typeof Phase)[number];

export type RoomSummary = {
  readonly players: readonly string[];
  readonly guests: readonly boolean[];
  readonly room: string;
  readonly game: string;
  readonly options: protocol.GameOptions;
  readonly turn_ms: number;
  readonly phase: Phase;
  readonly seats: number;
  readonly taken: number;
  readonly watchers: number;
  readonly free: number;
  readonly locked: boolean;
  readonly properties: protocol.RoomProperties;
};

export type RoomList = {
  readonly rooms: readonly RoomSummary[];
  readonly next: string | null;
};

export type MuteList = {
  readonly muted: readonly string[];
};

export type ReportedResult = {
  readonly winners: readonly number[] | null;
  readonly reason: string | null;
  readonly scores: readonly number[] | null;
  readonly ranks: readonly number[] | null;
};

export type SnapshotPiece = {
  readonly frame: number;
  readonly size: number;
  readonly checksum: unknown;
  readonly data: unknown;
};

export type SaveSlot = {
  readonly slot: string;
  readonly version: number;
  readonly data: unknown;
};

export type SlotVersion = {
  readonly slot: string;
  readonly version: number;
};

export type SaveList = {
  readonly slots: readonly SlotVersion[];
};

export type WalletBalances = {
  readonly balances: { readonly [key: string]: number };
};

export type LedgerEntry = {
  readonly entry: number;
  readonly currency: string;
  readonly amount: number;
  readonly balance: number;
  readonly reason: string;
  readonly time: number;
};

export type Ledger = {
  readonly entries: readonly LedgerEntry[];
  readonly next: number | null;
};

export type BuiltInRoutes = arpg.Routes & doudizhu.Routes & {
  "auth.change_password": { args: { password: string; new_password: string }; result: unknown };
  "auth.delete": { args: { password: string }; result: unknown };
  "auth.guest": { args: { name?: string | null }; result: protocol.Identity };
  "auth.login": { args: { name: string; password: string }; result: protocol.Identity };
  "auth.logout": { args: { everywhere?: boolean | null }; result: unknown };
  "auth.register": { args: { name: string; password: string }; result: protocol.Identity };
  "auth.remember": { args: { readonly [key: string]: never }; result: LoginToken };
  "auth.token": { args: { token: string }; result: protocol.Identity };
  "character.create": { args: { game: string; name: string; options?: protocol.GameOptions | null }; result: StoredCharacter };
  "character.delete": { args: { game: string; name: string }; result: unknown };
  "character.list": { args: { game: string }; result: CharacterList };
  "game.describe": { args: { game: string }; result: GameDescription };
  "game.list": { args: { readonly [key: string]: never }; result: GameList };
  "leaderboard.around": { args: { game: string; player?: string | null; limit?: number | null }; result: Leaderboard };
  "leaderboard.top": { args: { game: string; limit?: number | null }; result: Leaderboard };
  "match.frames": { args: { match: string; from?: number | null }; result: MatchFramePage };
  "match.replay": { args: { match: string; from?: number | null }; result: ReplayPage };
  "player.history": { args: { player?: string | null; after?: string | null; limit?: number | null }; result: History };
  "player.profile": { args: { player?: string | null }; result: Profile };
  "queue.join": { args: { game: string; options?: protocol.GameOptions | null; turn_ms?: number | null; bots?: boolean | null; args?: object | null }; result: Queued };
  "queue.leave": { args: { readonly [key: string]: never }; result: unknown };
  "room.act": { args: object; result: unknown };
  "room.add_bot": { args: { level?: number | null; seat?: number | null; args?: object | null }; result: unknown };
  "room.autoplay": { args: { on: boolean }; result: unknown };
  "room.chat": { args: { text: string }; result: unknown };
  "room.create": { args: { game: string; options?: protocol.GameOptions | null; turn_ms?: number | null; listed?: boolean | null; properties?: protocol.RoomProperties | null; room?: string | null; password?: string | null; seat?: number | null; args?: object | null }; result: Seated };
  "room.frames": { args: { from?: number | null }; result: FramePage };
  "room.join": { args: { room: string; watch?: boolean | null; password?: string | null; seat?: number | null; args?: object | null }; result: Joined };
  "room.join_or_create": { args: { game: string; options?: protocol.GameOptions | null; turn_ms?: number | null; listed?: boolean | null; properties?: protocol.RoomProperties | null; args?: object | null }; result: Seated };
  "room.kick": { args: { player: string }; result: unknown };
  "room.leave": { args: { readonly [key: string]: never }; result: unknown };
  "room.list": { args: { game?: string | null; after?: string | null; limit?: number | null; properties?: protocol.RoomProperties | null; options?: protocol.GameOptions | null }; result: RoomList };
  "room.mute": { args: { player?: string | null; muted?: boolean | null }; result: MuteList };
  "room.put_snapshot": { args: { frame: number; size: number; offset: number; data: unknown }; result: unknown };
  "room.ready": { args: { ready?: boolean | null }; result: unknown };
  "room.report": { args: { frame: number; result: ReportedResult }; result: unknown };
  "room.snapshot": { args: { frame?: number | null; offset?: number | null }; result: SnapshotPiece };
  "room.start": { args: { readonly [key: string]: never }; result: unknown };
  "room.view": { args: { readonly [key: string]: never }; result: protocol.RoomView };
  "save.delete": { args: { slot: string; version?: number | null }; result: unknown };
  "save.get": { args: { slot: string }; result: SaveSlot };
  "save.list": { args: { readonly [key: string]: never }; result: SaveList };
  "save.put": { args: { slot: string; version?: number | null; data: unknown }; result: SlotVersion };
  "wallet.get": { args: { readonly [key: string]: never }; result: WalletBalances };
  "wallet.ledger": { args: { after?: number | null; limit?: number | null }; result: Ledger };
  "world.enter": { args: { game: string; character: string; room?: string | null }; result: Seated };
};

export type Notifies = {
  "room.checksum": FrameChecksum;
  "room.control": Control;
  "room.input": unknown;
  "room.input_at": InputAt;
  "room.send": unknown;
  "room.send_others": unknown;
  "room.send_to": { seat: number; data: unknown };
  "room.send_unreliable": { data: unknown; seat?: number | null };
};
