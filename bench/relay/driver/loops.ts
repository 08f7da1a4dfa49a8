import { parlor } from "../../driver/servers.js";
import { BURST, PACED } from "./points.js";
import { reportPoint } from "./report.js";

/**
 * Connections are dealt to the loops in turn, so with N loops only one in N of a room's members shares the room's own.
 * All the loops have the one core, so the cost includes switching between their threads.
 */
export async function loops(websocket: boolean, runs: number): Promise<void> {
  const servers = [
    parlor("1 loop", { websocket }),
    parlor("2 loops: 2 of 4 members on another", { websocket, loops: 2 }),
    parlor("4 loops: 3 of 4 members on others", { websocket, loops: 4 }),
  ];
  for (const point of [PACED, BURST]) await reportPoint(point, servers, runs);
}
