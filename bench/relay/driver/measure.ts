import { interleave } from "../../driver/interleave.js";
import { GENERATOR_CORE, withProgram } from "../../driver/processes.js";
import type { Server, Target } from "../../driver/servers.js";
import { median } from "../../statistics.js";

/** How the clients of a TLS server connect. By default they make full handshakes of TLS 1.3, with X25519. */
export interface Handshake {
  tls_version?: "1.3" | "1.2";
  tls_group?: "X25519" | "P-384";
  tls_resume?: boolean;
}

/** The generator's arguments. Unless it says otherwise, a load warms up for 0.5 s and is measured for 2. */
export type Load = { clients: number; warm_seconds?: number; seconds?: number } & (
  | { workload: "paced"; messages_a_second: number }
  | { workload: "pipelined"; in_flight: number }
  | { workload: "pinging"; heartbeat_seconds: number }
  | { workload: "silent" }
  | ({ workload: "connecting" } & Handshake)
);

const FIGURES = ["cpu_us", "per_s", "p50_us", "p99_us", "rss_per_conn", "server_cpu", "other_cpu"] as const;

/**
 * The first four are of what the workload counts: deliveries, pongs or welcomes. `rss_per_conn` is the server's growth in
 * bytes a client. The last two are in cores: the server's, and those of processes that are no part of the run.
 */
export type Figures = Record<(typeof FIGURES)[number], number>;

export interface Trial {
  server: Server;
  load: Load;
}

export interface Result extends Trial {
  figures: Figures;
}

/** Gives each trial's medians. */
export async function measure(title: string, trials: Trial[], runs: number): Promise<Result[]> {
  const samples = await interleave(title, trials, runs, runOnce);
  return samples.map(({ trial, taken }) => ({ ...trial, figures: medians(taken) }));
}

export function onEach(servers: Server[], load: Load): Trial[] {
  return servers.map((server) => ({ server, load }));
}

/** Runs the generator once. `launcher` is a command that starts it. */
export function generate(load: Load, target: Target, launcher: string[] = []): Promise<Figures> {
  const options = Object.entries({ warm_seconds: 0.5, seconds: 2, ...load, ...target });
  const command = [...launcher, "build/release/bench/relay_load", ...options.map(([key, value]) => `${key}=${value}`)];
  return withProgram(GENERATOR_CORE, command, "pipe", async ({ finish, output }) => {
    await finish();
    return JSON.parse(output());
  });
}

function runOnce({ server, load }: Trial): Promise<Figures> {
  return server.run((target) => generate(load, target));
}

function medians(samples: Figures[]): Figures {
  return Object.fromEntries(FIGURES.map((name) => [name, median(samples.map((sample) => sample[name]))])) as Figures;
}
