import type { Client } from "@parlor/client";
import { type Scope, signIn } from "./clients.js";
import type { Endpoint } from "./server.js";
import { until } from "./until.js";

/** Settings under which a session ends almost as soon as its link does. */
export const SHORT_HOLD = { "room.seat_hold_ms": 50 };

/** Takes a client offline with `drop`, and waits for its session to end, which the loss of a seat shows. */
export async function outstay(t: Scope, server: Endpoint, client: Client, drop: () => void): Promise<void> {
  const host = await signIn(t, server, "Host");
  const { room } = await host.call("room.create", { game: "gomoku" });
  await client.call("room.join", { room });
  await until(() => host.room?.seats[1]);
  drop();
  await until(() => host.room?.seats[1] === null);
}
