import { setTimeout as sleep } from "node:timers/promises";
import type { Method } from "../../driver/interleave.js";
import type { Target } from "../../driver/servers.js";
import { watchUsage } from "../../driver/usage.js";
import { checkGame, checkRate } from "./checks.js";
import { fillColyseusRoom } from "./colyseus-players.js";
import { fillParlorRoom } from "./parlor-players.js";
import { type Player, ROOMS, type Workload } from "./workload.js";

const TICKS_TO_WATCH = 4;

export interface Figures {
  /** For one room's tick. */
  cpuUs: number;
  /** For one player's tick. */
  bytes: number;
  otherCores: number;
}

export async function measure(target: Target, workload: Workload, { warmSeconds, seconds }: Method): Promise<Figures> {
  const fillRoom = target.protocol === "colyseus" ? fillColyseusRoom : fillParlorRoom;
  const players: Player[] = [];
  try {
    for (let room = 0; room < ROOMS; room++) players.push(...(await fillRoom(target, workload)));
    await sleep(warmSeconds * 1000);

    const before = players.map((player) => ({ player, ticks: player.ticks(), bytes: player.bytes() }));
    const usage = watchUsage(target);
    await sleep(seconds * 1000);
    const used = usage();
    const ticks = before.map(({ player, ticks }) => player.ticks() - ticks);
    const bytes = before.map(({ player, bytes }) => player.bytes() - bytes);

    checkRate(ticks, used.seconds);
    checkGame(workload, (await players[0]?.watch(TICKS_TO_WATCH)) ?? []);
    return {
      cpuUs: used.serverCpuUs / (sum(ticks) / workload.players),
      bytes: sum(bytes) / sum(ticks),
      otherCores: used.otherCores,
    };
  } finally {
    for (const player of players) player.close();
  }
}

function sum(values: number[]): number {
  return values.reduce((total, value) => total + value, 0);
}
