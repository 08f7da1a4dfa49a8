// One player sends commands to a Lua room, each after the reply to the last. The journal is on.
import assert from "node:assert/strict";
import { ratioWithRange, rounded, withRange } from "../driver/format.js";
import { interleave, type Method } from "../driver/interleave.js";
import { moveToGeneratorCore } from "../driver/processes.js";
import { printColumns, warnIfDisturbed } from "../driver/report.js";
import { withClient } from "../driver/sdk-client.js";
import { parlor, type Target } from "../driver/servers.js";
import { watchUsage } from "../driver/usage.js";
import { median } from "../statistics.js";

const GAMES = "bench/large_state/games";

/** A prime, so that the commands reach every item, and in no helpful order. */
const STRIDE = 7919;

export async function largeState(method: Method): Promise<void> {
  moveToGeneratorCore();
  const trials = [
    { server: parlor("5 items", { games: GAMES }), items: 5 },
    { server: parlor("5,000 items: 200 KiB", { games: GAMES }), items: 5000 },
  ];
  const samples = await interleave("large_state", trials, method.runs, ({ server, items }) =>
    server.run((target) => play(target, items, method)),
  );
  const costs = samples.map(({ taken }) => taken.map(({ cpuUs }) => cpuUs));
  printColumns("large_state: a command that changes one item", [
    ["State", ...trials.map(({ server }) => server.name)],
    ["CPU a command, µs", ...costs.map((cost) => withRange(cost, rounded))],
    ["Ratio", ...costs.map((cost) => ratioWithRange(cost, costs[0] ?? []))],
  ]);
  for (const { trial, taken } of samples) {
    warnIfDisturbed(trial.server.name, median(taken.map(({ otherCores }) => otherCores)));
  }
}

function play(target: Target, items: number, { warmSeconds, seconds }: Method) {
  return withClient(target, async (client) => {
    await client.call("auth.guest", {});
    await client.call("room.create", { game: "inventory", options: { items } });
    await client.call("room.ready", {});

    let upgrades = 0;
    const upgradeFor = async (duration: number) => {
      const before = upgrades;
      for (const end = performance.now() + duration * 1000; performance.now() < end; upgrades++) {
        await client.act({ do: "upgrade", item: ((upgrades * STRIDE) % items) + 1 });
      }
      return upgrades - before;
    };
    await upgradeFor(warmSeconds);
    const usage = watchUsage(target);
    const commands = await upgradeFor(seconds);
    const { serverCpuUs, otherCores } = usage();
    assert.deepEqual(client.room?.view, { upgrades, level: 1 + Math.ceil(upgrades / items) });
    return { cpuUs: serverCpuUs / commands, otherCores };
  });
}
