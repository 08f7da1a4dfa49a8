// From the server's running totals to what the charts and the light show.

import type { Histogram, NodeStatus, Status } from "./api.js";

/** The whole cluster, over the time since the sample before. */
export interface Sample {
  at: number;
  players: number;
  rooms: number;
  receivedPerSecond: number;
  sentPerSecond: number;
  tickLateness: Durations | null;
  commitTime: Durations | null;
  commitFailures: number;
}

export interface Durations {
  mean: number;
  /** The bound of the bucket that the 99th percentile is in. */
  p99: number;
}

export interface Reading {
  at: number;
  status: Status;
}

export function sum<Item>(items: readonly Item[], amountOf: (item: Item) => number): number {
  return items.reduce((total, item) => total + amountOf(item), 0);
}

export const playersOn = (node: NodeStatus): number => sum(node.doors, ({ links }) => links);
export const roomsOn = (node: NodeStatus): number => sum(node.games, ({ rooms }) => rooms);

export function sampleBetween(before: Reading, { at, status }: Reading): Sample {
  // The totals of a node that has restarted begin again.
  const pairs = status.nodes.flatMap((node) => {
    const earlier = before.status.nodes.find((other) => other.node === node.node);
    return earlier && earlier.received_bytes <= node.received_bytes ? [[earlier, node] as const] : [];
  });
  const growth = (totalOf: (node: NodeStatus) => number) =>
    sum(pairs, ([earlier, node]) => Math.max(0, totalOf(node) - totalOf(earlier)));

  const durations = (histogramOf: (node: NodeStatus) => Histogram): Durations | null => {
    const bounds = [...status.bounds_ms, Math.max(...status.bounds_ms)];
    const counts = bounds.map((_, bucket) => growth((node) => histogramOf(node).counts[bucket] ?? 0));
    const total = sum(counts, Number);
    const bucket = counts.findIndex((_, last) => sum(counts.slice(0, last + 1), Number) >= total * 0.99);
    return total === 0 ? null : { mean: growth((node) => histogramOf(node).sum_ms) / total, p99: bounds[bucket] ?? 0 };
  };

  const seconds = Math.max(at - before.at, 1) / 1000;
  return {
    at,
    players: sum(status.nodes, playersOn),
    rooms: sum(status.nodes, roomsOn),
    receivedPerSecond: growth((node) => node.received_bytes) / seconds,
    sentPerSecond: growth((node) => node.sent_bytes) / seconds,
    tickLateness: durations((node) => node.tick_lateness),
    commitTime: durations((node) => node.commit_time),
    commitFailures: growth((node) => node.commit_failures),
  };
}

export interface Health {
  light: "good" | "warning" | "bad";
  words: string;
}

const SAMPLES_JUDGED = 10;

export function healthOf(status: Status, samples: readonly Sample[]): Health {
  const recent = samples.slice(-SAMPLES_JUDGED);
  const warning = (words: string): Health => ({ light: "warning", words });
  if (recent.some((sample) => sample.commitFailures > 0)) return { light: "bad", words: "Writes are failing" };
  if (status.failing_tasks > 0) return { light: "bad", words: "Tasks are failing" };
  if (status.failing_jobs > 0) return { light: "bad", words: "A job is failing" };
  if (!status.complete) return warning("A node is not answering");
  if (status.nodes.every((node) => !node.ready)) return warning("Not taking players");
  if (status.nodes.some((node) => !node.ready)) return warning("A node takes no players");
  if (status.nodes.some((node) => node.hogs.length > 0)) return warning("A room hogs its loop");
  if (recent.some((sample) => (sample.tickLateness?.p99 ?? 0) > 100)) return warning("Ticks are late");
  if (recent.some((sample) => (sample.commitTime?.p99 ?? 0) > 500)) return warning("Commits are slow");
  return { light: "good", words: "Healthy" };
}
