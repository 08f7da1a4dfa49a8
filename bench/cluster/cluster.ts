// scripts/bench cluster. All clients are on one node and all rooms on another, so every message crosses twice.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { type TestContext, test } from "node:test";
import { parseArgs } from "node:util";
import { Cluster, figureOf, LONG_LEASE } from "../../tests/process/support/cluster.js";
import { Mysql } from "../../tests/process/support/database.js";
import { roomsOnFirstNode } from "../../tests/process/support/room-ids.js";
import { SERVER_CORE } from "../driver/processes.js";
import { describeMethod } from "../driver/report.js";
import { parlor, type Server } from "../driver/servers.js";
import { PACED } from "../relay/driver/points.js";
import { reportPoint } from "../relay/driver/report.js";

const runs = Number(parseArgs({ options: { runs: { type: "string", default: "3" } } }).values.runs);
const traffic: Record<string, string | number>[] = [];

function remote(t: TestContext, nodeCount: number): Server {
  const name = `${nodeCount} nodes and NATS`;
  return {
    name,
    async run(use) {
      const flags = [...LONG_LEASE, "--unthrottled", "127.0.0.0/8", "--set", "session.timeout_ms=600000"];
      const cluster = await Cluster.on(t, await Mysql.create(t), ...flags);
      cluster.loops = 1;
      while (cluster.nodes.length < nodeCount) await cluster.add().then(() => cluster.balances());
      const [home, entry] = cluster.nodes;
      assert.ok(home && entry);
      const pid = [cluster.nats.pid, ...cluster.nodes.map(({ child }) => Number(child.pid))];
      for (const one of pid)
        execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", `${SERVER_CORE}`, `${one}`]);

      const rooms = roomsOnFirstNode(PACED.load.clients / 4);
      const figures = await use({ protocol: "parlor", tls: false, port: entry.ports.tcp, pid, rooms });
      assert.equal(await figureOf(home, "parlor_rooms"), rooms.length);
      const sent = await Promise.all(cluster.nodes.map((node) => figureOf(node, "parlor_cluster_sent_bytes_total")));
      traffic.push({
        cluster: name,
        "KiB sent by each node": sent.map((bytes) => Math.round(bytes / 1024)).join(", "),
      });
      await Promise.all([cluster.nats.kill(), ...cluster.nodes.map((node) => node.end("SIGKILL"))]);
      return figures;
    },
  };
}

test("a delivery to a player on another node", async (t) => {
  console.log(describeMethod(runs));
  await reportPoint(PACED, [parlor("A lone server"), remote(t, 2), remote(t, 4)], runs);
  console.table(traffic);
});
