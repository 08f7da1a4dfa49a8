// The shapes of docs/admin.md.

import { type ChatLine, type Identity, ParlorError, type RoomView } from "@parlor/client";

export interface Histogram {
  counts: number[];
  sum_ms: number;
}

export interface NodeStatus {
  node: number;
  host: string;
  version: string;
  ready: boolean;
  doors: { door: string; links: number }[];
  games: { game: string; rooms: number }[];
  received_bytes: number;
  sent_bytes: number;
  tick_lateness: Histogram;
  commit_time: Histogram;
  commit_failures: number;
  hogs: { room: string; game: string; busy_ms: number }[];
}

export interface Status {
  /** The one that answered. */
  node: number;
  nodes: NodeStatus[];
  /** False if some node did not answer. */
  complete: boolean;
  bounds_ms: number[];
}

export interface RoomRow {
  room: string;
  game: string;
  phase: RoomView["phase"];
  seats: number;
  taken: number;
  watchers: number;
  players: string[];
  guests: boolean[];
}

export interface PlayerRow extends Identity {
  online: boolean;
  room: string | null;
}

export interface Ban extends Identity {
  reason: string;
  banned_at: number;
}

export interface Sight {
  game: string;
  /** Null in a world, which has no watchers. */
  view: RoomView | null;
  members: (Identity & { seat: number | null; online: boolean })[];
  chat: Omit<ChatLine, "seat">[];
}

type Search = { search?: string };
type Nothing = Record<string, never>;

export interface Operations {
  status: [Nothing, Status];
  rooms: [Search, { rooms: RoomRow[]; more: boolean }];
  players: [Search, { players: PlayerRow[]; more: boolean }];
  bans: [Search, { bans: Ban[]; more: boolean }];
  watch: [{ room: string }, Sight];
  kick: [{ player: string; reason?: string }, unknown];
  ban: [({ player: string } | { name: string }) & { reason?: string }, Ban];
  lift: [{ player: string }, unknown];
  close: [{ room: string }, unknown];
  announce: [{ text: string }, { sessions: number }];
  reload: [Nothing, { games: string[] }];
  drain: [Nothing, unknown];
}

const PATIENCE_MS = 15_000;

export class Api {
  constructor(
    readonly secret: string,
    readonly onWrongSecret: () => void,
    readonly base = "",
  ) {}

  /** Rejects with a ParlorError. */
  async call<Name extends keyof Operations>(name: Name, args: Operations[Name][0]): Promise<Operations[Name][1]> {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    const answer = await fetch(`${this.base}api/${name}`, {
      method: "POST",
      headers: { Authorization: `Bearer ${this.secret}` },
      body: JSON.stringify(args),
      signal: patience.signal,
    })
      .then(async (response) => ({ ok: response.ok, body: await response.json() }))
      .catch(() => ({ ok: false, body: { code: "unreachable", message: "the server is not answering" } }));
    clearTimeout(timer);
    if (answer.ok) return answer.body;
    if (answer.body.code === "unauthorized") this.onWrongSecret();
    throw new ParlorError(answer.body.code, answer.body.message);
  }
}
