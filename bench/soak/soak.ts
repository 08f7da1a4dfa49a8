// scripts/soak runs this. docs/testing.md says what it checks.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type TestContext, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual, parseArgs } from "node:util";
import { REPOSITORY } from "../../tests/e2e/support/process.js";
import { metricsOf } from "../../tests/process/support/metrics.js";
import { Deployment, outputOf, type Server } from "../../tests/process/support/parlor.js";
import { scratchFolder } from "../../tests/process/support/scratch.js";
import { median } from "../statistics.js";
import { type Episode, pause, type Stage } from "./episode.js";
import { garbage, landlordTable, slowReader, unetClient } from "./others.js";
import { douDizhu, duel, gomoku, hero, lua, queue, relay, STARTING_GOLD, saves } from "./players.js";
import { TRUSTED } from "./sockets.js";

/** Each kind of episode, and how many of it run at once. */
const CAST: [Episode, number][] = [
  [gomoku, 12],
  [douDizhu, 6],
  [lua, 3],
  [duel, 3],
  [hero, 8],
  [saves, 3],
  [relay, 2],
  [queue, 2],
  [landlordTable, 1],
  [unetClient, 3],
  [slowReader, 2],
  [garbage, 4],
];

const MINUTE_MS = 60_000;
const SEAT_HOLD_MS = 20_000; // above a restart and the SDK's longest wait to reconnect
const HOST_HOLD_MS = 15 * SEAT_HOLD_MS; // of a player who waits alone in a new room
const EPISODE_LIMIT_MS = 4 * MINUTE_MS;
const WARM_MINUTES = 2;
const MAX_GROWTH = 1.1;

const { values: flags, positionals } = parseArgs({
  allowPositionals: true,
  options: { "no-kills": { type: "boolean" }, "plant-loss": { type: "boolean" } },
});
const minutes = Number(positionals[0] ?? 20);
const leastMinutes = flags["no-kills"] ? WARM_MINUTES + 2 : 1;
assert.ok(Number.isInteger(minutes) && minutes >= leastMinutes, `MINUTES is a whole number from ${leastMinutes}`);

async function deploy(t: TestContext, data: string): Promise<Deployment> {
  const tables = scratchFolder(t);
  await outputOf(t, "tables", tables);
  writeFileSync(join(tables, "arpg/world.csv"), `seats,gold,weapon\n1024,${STARTING_GOLD},wooden_sword\n`);
  return Deployment.of(
    t,
    ...["--data", data, "--tables", tables, "--games", join(REPOSITORY, "sdk/lua/starter")],
    ...["--dialect", "all", "--unthrottled", TRUSTED],
    ...["--set", `room.seat_hold_ms=${SEAT_HOLD_MS}`, "--set", "queue.bots_after_ms=1000"],
  );
}

/** The heap and the stacks, without the program's own pages. */
function memoryMiB({ child }: Server): number {
  return Number(readFileSync(`/proc/${child.pid}/status`, "utf8").match(/^RssAnon:\s+(\d+)/m)?.[1]) / 1024;
}

async function censusOf(server: Server) {
  const descriptors = readdirSync(`/proc/${server.child.pid}/fd`).length;
  const metrics = await metricsOf(server);
  const rooms = Object.entries(metrics).filter(([name]) => name.startsWith("parlor_rooms"));
  const worlds = Number(metrics['parlor_rooms{game="arpg"}']);
  const matches = rooms.reduce((sum, [, count]) => sum + count, 0) - worlds;
  return { rooms: matches, worlds, sessions: metrics.parlor_sessions, links: metrics.parlor_links, descriptors };
}

class Soak {
  readonly counts: Record<string, number> = {};
  readonly failures: string[] = [];
  readonly #deployment: Deployment;
  #restarting: Promise<void> = Promise.resolve();
  #over = false;

  constructor(deployment: Deployment) {
    this.#deployment = deployment;
  }

  /** Plays episodes for as long as `meanwhile` runs, and lets those under way end. */
  async playDuring(meanwhile: () => Promise<void>): Promise<void> {
    const troupes = CAST.flatMap(([episode, count]) => Array.from({ length: count }, () => this.#repeat(episode)));
    await meanwhile().finally(() => {
      this.#over = true;
    });
    await Promise.all(troupes);
  }

  /** `whileDown` runs between the kill and the next start. */
  kill(whileDown = () => {}): Promise<void> {
    this.#restarting = this.#deployment.stop("SIGKILL").then(() => {
      this.checkLog();
      whileDown();
      this.#count("kills");
      return this.#deployment.start();
    });
    return this.#restarting;
  }

  checkLog(): void {
    const { stdout } = this.#deployment.server;
    for (const [line] of stdout.matchAll(/^\S+ \S+ error .*/gm)) this.#fail(`the server logged: ${line}`);
    this.#count("slow readers cut off", stdout.match(/ left \(slow_reader/g)?.length ?? 0);
  }

  async #repeat(episode: Episode): Promise<void> {
    await pause(2000);
    while (!this.#over) {
      const cleanUps: (() => unknown)[] = [];
      const stage: Stage = {
        port: this.#deployment.port,
        ports: () => this.#restarting.then(() => this.#deployment.server.ports),
        count: (what, amount) => this.#count(what, amount),
        after: (cleanUp) => cleanUps.push(cleanUp),
      };
      try {
        await new Promise((resolve, reject) => {
          const limit = setTimeout(() => reject(new Error("it is stuck")), EPISODE_LIMIT_MS);
          stage.after(() => clearTimeout(limit));
          episode(stage).then(resolve, reject);
        });
      } catch (error) {
        this.#fail(`${episode.name}: ${error instanceof Error ? error.stack : error}`);
        await pause(1000);
      }
      for (const cleanUp of cleanUps) cleanUp();
    }
  }

  #count(what: string, amount = 1): void {
    this.counts[what] = (this.counts[what] ?? 0) + amount;
  }

  #fail(failure: string): void {
    console.log(`FAILED ${failure}`);
    this.failures.push(failure.split("\n", 1).join());
  }
}

/** Kills the server, and starts it again on its database of a second earlier. */
async function killWithLoss(t: TestContext, soak: Soak, data: string): Promise<void> {
  const copy = join(scratchFolder(t), "copy.db");
  await outputOf(t, "backup", copy, "--data", data);
  await sleep(1000);
  await soak.kill(() => {
    for (const file of readdirSync(data)) rmSync(join(data, file));
    renameSync(copy, join(data, "parlor.db"));
  });
}

test(`${minutes} minutes of every game at once`, async (t) => {
  const data = scratchFolder(t);
  const deployment = await deploy(t, data);
  const fresh = await censusOf(deployment.server);
  // An empty world sleeps, and SQLite keeps the descriptor of one checkpoint for the next.
  const idle = { ...fresh, worlds: 1 };
  const idleAfterCheckpoint = { ...idle, descriptors: idle.descriptors + 1 };
  const isIdle = (census: unknown) => [idle, idleAfterCheckpoint].some((other) => isDeepStrictEqual(census, other));
  const soak = new Soak(deployment);
  const memory: number[] = [];

  await soak.playDuring(async () => {
    for (let minute = 1; minute <= minutes; minute++) {
      const samples = [];
      for (let second = 1; second <= 60; second++) {
        await sleep(1000);
        samples.push(memoryMiB(deployment.server));
        if (second === 30 && !flags["no-kills"])
          await (flags["plant-loss"] ? killWithLoss(t, soak, data) : soak.kill());
      }
      memory.push(median(samples));
      const census = JSON.stringify(await censusOf(deployment.server));
      console.log(`minute ${minute}: ${median(samples).toFixed(1)} MiB, ${census}, ${soak.failures.length} failures`);
    }
  });

  const deadline = performance.now() + HOST_HOLD_MS + MINUTE_MS;
  let after = await censusOf(deployment.server);
  while (!isIdle(after) && performance.now() < deadline) {
    await sleep(1000);
    after = await censusOf(deployment.server);
  }
  await deployment.stop("SIGTERM");
  soak.checkLog();
  console.table(soak.counts);
  console.table({ idle, after });

  assert.deepEqual(soak.failures, []);
  assert.ok(isIdle(after), "the server has not returned to its idle counts");
  if (flags["no-kills"]) {
    const growth = Number(memory.at(-1)) / Number(memory[WARM_MINUTES - 1]);
    console.log(`memory in the last minute is ${growth.toFixed(2)} times that in minute ${WARM_MINUTES}`);
    assert.ok(growth <= MAX_GROWTH, "memory grows");
  }
});
