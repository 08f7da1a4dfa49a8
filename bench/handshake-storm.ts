// scripts/bench handshake_storm. A duel ticks 30 times a second on a server with one loop and one core, while other
// clients make full TLS handshakes as fast as they can. Each row says how a duellist got the ticks.
import { readFileSync } from "node:fs";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { connect } from "node:tls";
import { until } from "../tests/e2e/support/until.js";
import { Peer } from "../tests/process/support/peer.js";
import { scratchFolder } from "../tests/process/support/scratch.js";
import { moveToGeneratorCore } from "./driver/processes.js";
import { parlor } from "./driver/servers.js";
import { makeCredentials } from "./relay/driver/credentials.js";
import { generate } from "./relay/driver/measure.js";

const TICK_MS = 1000 / 30;
const SECONDS = 10;
const CONNECTING_AT_ONCE = 256;
/** The duellists share a core with the storm's clients, and must not wait for them. */
const AT_LOWEST_PRIORITY = ["chrt", "--idle", "0"];

interface Arrival {
  tick: number;
  time: number;
}

/** Gives the list to which a duellist's ticks are added. */
async function startDuel(t: TestContext, port: number, ca: Buffer): Promise<Arrival[]> {
  const guest = async () => {
    const peer = new Peer(t, connect({ host: "127.0.0.1", servername: "localhost", port, ca }));
    await peer.greet();
    await peer.call("auth.guest");
    return peer;
  };
  const [first, second] = [await guest(), await guest()];
  await first.call("room.create", { game: "jungle", room: "duel" });
  await second.call("room.join", { room: "duel" });
  for (const player of [first, second]) await player.call("room.ready");

  const arrivals: Arrival[] = [];
  first.socket.on("data", () => {
    for (const [tick] of first.pushed("tick") as [number][]) arrivals.push({ tick, time: performance.now() });
    first.messages.length = 0;
  });
  await until(() => arrivals.length > 30);
  return arrivals;
}

/** Lateness is measured from the tick that came soonest for its number, so ticks that the server gives up count too. */
function describeTicks(arrivals: Arrival[], seconds: number) {
  const offsets = arrivals.map(({ tick, time }) => time - tick * TICK_MS).sort((a, b) => a - b);
  const lateness = (share: number) =>
    (Number(offsets[Math.ceil(share * offsets.length) - 1]) - Number(offsets[0])).toFixed(1);
  const gaps = arrivals.slice(1).map(({ time }, index) => time - Number(arrivals[index]?.time));
  return {
    "ticks/s": (arrivals.length / seconds).toFixed(1),
    "ms late: p50": lateness(0.5),
    p99: lateness(0.99),
    worst: lateness(1),
    "longest gap, ms": Math.max(...gaps).toFixed(1),
  };
}

test("a duel during a storm of handshakes", async (t) => {
  moveToGeneratorCore();
  const tls = makeCredentials(scratchFolder(t), "RSA 2048");
  const rows: Record<string, object> = {};
  for (const group of [undefined, "X25519", "P-384"] as const) {
    await parlor("Parlor", { tls }).run(async (target) => {
      const arrivals = await startDuel(t, target.port, readFileSync(tls.certificate));
      arrivals.length = 0;
      const began = performance.now();
      const load = { workload: "connecting", clients: CONNECTING_AT_ONCE, seconds: SECONDS } as const;
      const storm = group
        ? await generate({ ...load, tls_group: group }, target, AT_LOWEST_PRIORITY)
        : await sleep(SECONDS * 1000, undefined);
      rows[group ?? "quiet"] = {
        "handshakes/s": storm?.per_s ?? 0,
        ...describeTicks(arrivals, (performance.now() - began) / 1000),
      };
    });
  }
  console.table(rows);
});
