import { Client } from "@parlor/client";
import WebSocket from "ws";
import type { Target } from "./servers.js";

/** Connects a client of the JavaScript SDK, and closes it once `use` is done. */
export async function withClient<T>({ httpPort }: Target, use: (client: Client) => Promise<T>): Promise<T> {
  const client = new Client(`ws://127.0.0.1:${httpPort}/ws`, { WebSocket });
  // The client would wait for ever for a server that has ended.
  client.on("status", ({ state }) => state === "reconnecting" && client.close());
  try {
    return await use(client);
  } finally {
    client.close();
  }
}
