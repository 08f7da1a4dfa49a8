import { type ChildProcess, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const SERVER_CORE = 0;
export const GENERATOR_CORE = 1;

const PATIENCE_MS = 30_000;

export interface Program {
  pid: number;
  /** What it has printed so far. */
  output(): string;
  /** Waits for its end, and rejects unless its status is 0. */
  finish(): Promise<void>;
  /** Polls until the probe gives something. Rejects if the program ends first. */
  until<T>(probe: () => T | undefined): Promise<T>;
}

const running = new Set<ChildProcess>();
let interrupted = false;

// Killing the programs unwinds whatever waits for them, which removes its folders.
for (const signal of ["SIGINT", "SIGTERM"]) {
  process.on(signal, () => {
    interrupted = true;
    for (const child of running) child.kill("SIGKILL");
  });
}

/** Runs a program on one core, and kills it once `use` is done. */
export async function withProgram<T>(
  core: number,
  command: string[],
  stdout: "pipe" | "ignore",
  use: (program: Program) => Promise<T>,
): Promise<T> {
  if (interrupted) throw new Error("interrupted");
  const child = spawn("taskset", ["--cpu-list", `${core}`, ...command], { stdio: ["ignore", stdout, "inherit"] });
  await once(child, "spawn");
  running.add(child);
  const closed = once(child, "close");
  const end = () => child.exitCode ?? child.signalCode;
  const failure = () => new Error(interrupted ? "interrupted" : `${command[0]} ended with ${end()}`);
  let output = "";
  child.stdout?.on("data", (chunk) => {
    output += chunk;
  });

  try {
    return await use({
      pid: Number(child.pid),
      output: () => output,
      async finish() {
        await closed;
        if (end() !== 0) throw failure();
      },
      async until(probe) {
        for (const start = performance.now(); performance.now() - start < PATIENCE_MS; await sleep(20)) {
          if (end() !== null) throw failure();
          const found = probe();
          if (found !== undefined) return found;
        }
        throw new Error(`${command[0]} was not ready in time`);
      },
    });
  } finally {
    child.kill("SIGKILL");
    await closed;
    running.delete(child);
  }
}

/** For a driver that makes the load itself. */
export function moveToGeneratorCore(): void {
  execFileSync("taskset", ["--all-tasks", "--cpu-list", "--pid", `${GENERATOR_CORE}`, `${process.pid}`]);
}

export async function withFolder<T>(use: (folder: string) => Promise<T>): Promise<T> {
  const folder = await mkdtemp(join(tmpdir(), "parlor-bench-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true });
  }
}
