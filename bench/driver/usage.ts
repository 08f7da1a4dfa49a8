import { existsSync, readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import type { Target } from "./servers.js";

/** The unit of /proc/stat on Linux. */
const CLOCK_TICKS_A_SECOND = 100;
/** .NET's compiler has a thread that comes and goes. It idles for longer than this before it ends. */
const SAMPLE_MS = 500;

export interface Usage {
  seconds: number;
  serverCpuUs: number;
  /** The cores that went to neither the server nor this process. */
  otherCores: number;
}

/** Gives a function that tells, once, what has been used since this call. */
export function watchUsage({ pid }: Target): () => Usage {
  const server = new CpuClock([pid].flat());
  const own = new CpuClock([process.pid]);
  const sampling = setInterval(() => server.seconds(), SAMPLE_MS).unref();
  const read = () => ({
    server: server.seconds(),
    own: own.seconds(),
    idle: idleSeconds(),
    time: performance.now() / 1000,
  });
  const before = read();
  return () => {
    clearInterval(sampling);
    const after = read();
    const since = (name: keyof typeof before) => after[name] - before[name];
    return {
      seconds: since("time"),
      serverCpuUs: since("server") * 1e6,
      otherCores: cpus().length - (since("server") + since("own") + since("idle")) / since("time"),
    };
  };
}

/**
 * The CPU time of all the threads of some processes, in the kernel too. The scheduler counts nanoseconds for each
 * thread, where `stat` has only clock ticks. A thread that has ended keeps its last reading.
 */
class CpuClock {
  readonly #pids;
  readonly #nanoseconds = new Map<string, number>();

  constructor(pids: number[]) {
    this.#pids = pids;
  }

  seconds(): number {
    for (const file of this.#pids.flatMap(threadFilesOf)) {
      try {
        this.#nanoseconds.set(file, Number.parseInt(readFileSync(file, "utf8"), 10));
      } catch (error) {
        if (existsSync(file)) throw error;
      }
    }
    return [...this.#nanoseconds.values()].reduce((sum, ns) => sum + ns, 0) / 1e9;
  }
}

function threadFilesOf(pid: number): string[] {
  const folder = `/proc/${pid}/task`;
  return existsSync(folder) ? readdirSync(folder).map((id) => `${folder}/${id}/schedstat`) : [];
}

function idleSeconds(): number {
  const [_name, _user, _nice, _system, idle, waitingForDisk] = readFileSync("/proc/stat", "utf8").split(/ +/);
  return (Number(idle) + Number(waitingForDisk)) / CLOCK_TICKS_A_SECOND;
}
