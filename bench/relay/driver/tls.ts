import { withFolder } from "../../driver/processes.js";
import { parlor } from "../../driver/servers.js";
import { type KeyType, makeCredentials } from "./credentials.js";
import { type Handshake, measure, onEach, type Trial } from "./measure.js";
import { IDLE, PACED } from "./points.js";
import { cpuFor, rateOf, SERVER_CORES } from "./quantities.js";
import { printTable, reportPoint } from "./report.js";

const CONNECTING = { workload: "connecting", clients: 32 } as const;

const HANDSHAKES: [KeyType, Handshake][] = [
  ["ECDSA P-256", { tls_version: "1.3", tls_group: "X25519" }],
  ["ECDSA P-256", { tls_version: "1.3", tls_group: "P-384" }],
  ["RSA 2048", { tls_version: "1.3", tls_group: "X25519" }],
  ["RSA 2048", { tls_version: "1.2", tls_group: "X25519" }],
];

export function tls(websocket: boolean, runs: number): Promise<void> {
  return withFolder(async (folder) => {
    const credentials = makeCredentials(folder, "ECDSA P-256");
    const plainAndTls = (transport: "TCP" | "WebSocket") => [
      parlor(transport, { websocket: transport === "WebSocket" }),
      parlor(`${transport} over TLS`, { websocket: transport === "WebSocket", tls: credentials }),
    ];
    for (const point of [PACED, IDLE]) await reportPoint(point, plainAndTls(websocket ? "WebSocket" : "TCP"), runs);

    const summary = `${CONNECTING.clients} clients connect, are welcomed and drop`;
    await reportHandshakes(summary, onEach(plainAndTls("TCP"), CONNECTING), runs);
    for (const [key, handshake] of HANDSHAKES) {
      const tls = makeCredentials(folder, key);
      const trials = [
        { server: parlor("Full", { tls }), load: { ...CONNECTING, ...handshake } },
        { server: parlor("Resumed", { tls }), load: { ...CONNECTING, ...handshake, tls_resume: true } },
      ];
      await reportHandshakes(`TLS ${handshake.tls_version}, ${handshake.tls_group} and ${key}`, trials, runs);
    }
  });
}

async function reportHandshakes(summary: string, trials: Trial[], runs: number): Promise<void> {
  const title = `handshakes: ${summary}`;
  printTable(title, await measure(title, trials, runs), [cpuFor("a handshake")], [rateOf("Handshakes"), SERVER_CORES]);
}
