import { Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

/** Serves the classes of rooms under their names, with the default transport. Listens on loopback, and prints the port. */
export async function serve(rooms, transportOptions) {
  const transport = new WebSocketTransport(transportOptions);
  const server = new Server({ transport, greet: false });
  for (const [name, room] of Object.entries(rooms)) server.define(name, room);
  await server.listen(0, "127.0.0.1");
  console.log(String(transport.server.address().port));
}
