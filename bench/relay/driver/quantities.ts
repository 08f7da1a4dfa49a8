import { microseconds, rounded } from "../../driver/format.js";
import type { Figures } from "./measure.js";

/** A figure as people read it. */
export interface Quantity {
  name: string;
  of(figures: Figures): number;
  format(value: number): string;
}

export function cpuFor(what: string): Quantity {
  return { name: `CPU ${what}`, of: (figures) => figures.cpu_us, format: microseconds };
}

export function rateOf(what: string): Quantity {
  return { name: `${what}/s`, of: (figures) => figures.per_s, format: rounded };
}

export const DELIVERY_CPU = cpuFor("a delivery");
export const DELIVERIES = rateOf("Deliveries");

export const MEMORY: Quantity = {
  name: "Memory a player",
  of: (figures) => figures.rss_per_conn,
  format: (bytes) => `${rounded(bytes / 1024)} KiB`,
};

export const SERVER_CORES: Quantity = { name: "Server's cores", of: (figures) => figures.server_cpu, format: rounded };

export const P50: Quantity = { name: "p50", of: (figures) => figures.p50_us, format: milliseconds };
export const P99: Quantity = { name: "p99", of: (figures) => figures.p99_us, format: milliseconds };

function milliseconds(us: number): string {
  return `${rounded(us / 1000)} ms`;
}
