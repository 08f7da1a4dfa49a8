import { readFileSync } from "node:fs";
import { rounded, whole } from "../../driver/format.js";
import { parlor } from "../../driver/servers.js";
import { measure, type Trial } from "./measure.js";
import { MEMORY, P99, type Quantity, rateOf, SERVER_CORES } from "./quantities.js";
import { printTable } from "./report.js";

const WANTED_PLAYERS = 100_000;
/** For the server's listeners, its database and its reserve. */
const SPARE_DESCRIPTORS = 200;
/** So that a tenth of the crowd also fills rooms of four. */
const CROWD_STEP = 40;
/** A third of the default `session.timeout_ms`. */
const HEARTBEAT_SECONDS = 10;

const PLAYER_CPU: Quantity = {
  name: "CPU a player",
  of: (figures) => figures.cpu_us / HEARTBEAT_SECONDS,
  format: (us) => `${rounded(us)} µs/s`,
};

/** Holds as many idle players as it may, against a tenth of them. */
export async function crowd(websocket: boolean, runs: number): Promise<void> {
  const limit = descriptorLimit();
  const players = Math.min(WANTED_PLAYERS, Math.floor((limit - SPARE_DESCRIPTORS) / CROWD_STEP) * CROWD_STEP);
  // By the end of the warm-up, each has acknowledged what the server kept for it. Each then pings once more.
  const trials = [players / 10, players].map(
    (clients): Trial => ({
      server: parlor(`${whole(clients)} players`, { websocket, pinged: true }),
      load: {
        workload: "pinging",
        clients,
        heartbeat_seconds: HEARTBEAT_SECONDS,
        warm_seconds: HEARTBEAT_SECONDS,
        seconds: HEARTBEAT_SECONDS,
      },
    }),
  );
  const title = `crowd: seated players who ping every ${HEARTBEAT_SECONDS} s, over ${websocket ? "WebSocket" : "TCP"}`;
  printTable(title, await measure("crowd", trials, runs), [MEMORY, PLAYER_CPU], [rateOf("Pongs"), P99, SERVER_CORES]);
  if (players < WANTED_PLAYERS) {
    console.log(`A process may have ${whole(limit)} descriptors (ulimit -Hn): too few for ${whole(WANTED_PLAYERS)}.`);
  }
}

/** Node has raised its limit as far as it may, and its children inherit that. */
function descriptorLimit(): number {
  return Number(readFileSync("/proc/self/limits", "utf8").match(/^Max open files +(\d+)/m)?.[1]);
}
