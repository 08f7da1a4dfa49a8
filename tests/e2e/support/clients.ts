import assert from "node:assert/strict";
import { Client, type ClientEvents, type ClientOptions } from "@parlor/client";
import WebSocket from "ws";
import type { Endpoint } from "./server.js";
import { until } from "./until.js";

export { memoryStorage } from "../../../sdk/js/test/memory-storage.js";

/** Whatever closes the clients in the end: a test, or a part of one. */
export type Scope = { after(cleanUp: () => unknown): void };

/** A server, or the nodes of a cluster. */
export type Servers = Endpoint | readonly Endpoint[];

export function connect(t: Scope, to: Servers, options: ClientOptions = {}): Client {
  const urls = [to].flat().map(({ port }) => `ws://127.0.0.1:${port}/ws`);
  const client = new Client(urls, { WebSocket, ...options });
  t.after(() => client.close());
  return client;
}

export async function signIn(t: Scope, to: Servers, name: string, options?: ClientOptions): Promise<Client> {
  const client = connect(t, to, options);
  await client.call("auth.guest", { name });
  return client;
}

export const PASSWORD = "correct horse";

export async function register(t: Scope, to: Endpoint, name: string, options?: ClientOptions): Promise<Client> {
  const client = connect(t, to, options);
  await client.call("auth.register", { name, password: PASSWORD });
  return client;
}

/** Seats two clients in a new Gomoku room, and returns its id once both see the match running. */
export async function startMatch(black: Client, white: Client): Promise<string> {
  const { room } = await black.call("room.create", { game: "gomoku" });
  await white.call("room.join", { room });
  await white.call("room.ready", {});
  await black.call("room.ready", {});
  await until(() => white.room?.phase === "playing");
  return room;
}

/** Plays a match in a room of its own, in which black places one stone and `loser` resigns. Returns the match's id. */
export async function finishMatch(black: Client, white: Client, loser: Client): Promise<string> {
  await startMatch(black, white);
  await black.act({ do: "place", x: 7, y: 7 });
  return resignAndLeave([black, white], loser);
}

/** Has the queue pair two clients for Gomoku, and each of them place a stone, so that the match will be rated. */
export async function startRatedMatch(...players: [Client, Client]): Promise<void> {
  for (const player of players) await player.call("queue.join", { game: "gomoku" });
  await until(() => players.every((player) => player.room));
  for (const seat of [0, 1])
    await players.find((player) => player.room?.seat === seat)?.act({ do: "place", x: seat, y: 0 });
}

/** As `finishMatch`, but the match is rated. */
export async function finishRatedMatch(one: Client, other: Client, loser: Client): Promise<string> {
  await startRatedMatch(one, other);
  return resignAndLeave([one, other], loser);
}

async function resignAndLeave(players: Client[], loser: Client): Promise<string> {
  await loser.act({ do: "resign" });
  const match = loser.room?.match_id;
  assert.ok(match);
  await Promise.all(players.map((player) => player.call("room.leave", {})));
  return match;
}

export function movesSeenBy(client: Client): number[][] {
  assert.ok(client.room);
  return (client.room.view as { moves: number[][] }).moves;
}

/** A list that grows with each event of that name. */
export function record<Name extends keyof ClientEvents>(client: Client, name: Name): ClientEvents[Name][] {
  const events: ClientEvents[Name][] = [];
  client.on(name, (data) => events.push(data));
  return events;
}
