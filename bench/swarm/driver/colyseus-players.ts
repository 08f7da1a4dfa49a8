import { once } from "node:events";
import { createRequire } from "node:module";
import { resolve } from "node:path";
import WebSocket from "ws";
import { COLYSEUS, type Target } from "../../driver/servers.js";
import type { Player, Unit, Workload } from "./workload.js";

// The first byte of a message tells its kind.
const JOIN_ROOM = 10;
const ROOM_STATE = 14;
const ROOM_STATE_PATCH = 15;

interface Cursor {
  offset: number;
}

/** What is used of @colyseus/schema. It is installed only for the benchmarks, so its own types may be absent. */
interface SchemaPackage {
  decode: { number(bytes: Buffer, cursor: Cursor): number };
  Reflection: {
    decode(
      bytes: Buffer,
      cursor: Cursor,
    ): { decode(bytes: Buffer, cursor: Cursor): void; state: { toJSON(): { units: Unit[] } } };
  };
}

export async function fillColyseusRoom({ port }: Target, { game, units, players }: Workload): Promise<Player[]> {
  const host = await join(port, `create/${game}`, { units, players });
  const guests = await Promise.all(Array.from({ length: players - 1 }, () => join(port, `joinById/${host.room}`, {})));
  return [host, ...guests];
}

async function join(port: number, path: string, options: object): Promise<Player & { room: string }> {
  const response = await fetch(`http://127.0.0.1:${port}/matchmake/${path}`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(options),
  });
  if (!response.ok) throw new Error(`Colyseus refused a seat: ${await response.text()}`);
  const { processId, roomId, sessionId } = await response.json();

  const socket = new WebSocket(`ws://127.0.0.1:${port}/${processId}/${roomId}?sessionId=${sessionId}`);
  // The host keeps its messages, because a patch can be decoded only after all that came before it.
  const kept: Buffer[] = [];
  const isHost = path.startsWith("create/");
  let ticks = 0;
  socket.on("message", (message: Buffer) => {
    if (message[0] === JOIN_ROOM) socket.send(Uint8Array.of(JOIN_ROOM));
    if (message[0] === ROOM_STATE_PATCH) ticks++;
    if (isHost) kept.push(message);
  });
  const [[upgrade]] = await Promise.all([once(socket, "upgrade"), once(socket, "open")]);
  // A link that fails is noticed by its missing ticks.
  socket.on("error", () => socket.terminate());
  return {
    room: roomId,
    ticks: () => ticks,
    bytes: () => upgrade.socket.bytesRead,
    watch: async (count) => decodeLast(count, kept),
    close: () => socket.terminate(),
  };
}

/** Runs the messages through the decoder of Colyseus's own clients. */
function decodeLast(count: number, [joined, ...messages]: Buffer[]): Unit[][] {
  if (joined?.[0] !== JOIN_ROOM) throw new Error("Colyseus did not confirm the seat");
  const schema: SchemaPackage = createRequire(resolve(COLYSEUS, "package.json"))("@colyseus/schema");
  // The state's types follow two strings, each of which has its length in one byte.
  const cursor = { offset: 1 };
  for (let string = 0; string < 2; string++) cursor.offset += 1 + joined.readUInt8(cursor.offset);
  const length = schema.decode.number(joined, cursor);
  const decoder = schema.Reflection.decode(joined.subarray(0, cursor.offset + length), cursor);

  const changes = messages.filter(([kind]) => kind === ROOM_STATE || kind === ROOM_STATE_PATCH);
  const seen: Unit[][] = [];
  for (const [index, change] of changes.entries()) {
    decoder.decode(change, { offset: 1 });
    if (index >= changes.length - count) seen.push(decoder.state.toJSON().units);
  }
  return seen;
}
