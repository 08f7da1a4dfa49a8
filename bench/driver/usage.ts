import { readdirSync, readFileSync } from "node:fs";
import { cpus } from "node:os";
import type { Target } from "./servers.js";

/** The unit of /proc/stat on Linux. */
const CLOCK_TICKS_A_SECOND = 100;

export interface Usage {
  seconds: number;
  serverCpuUs: number;
  /** The cores that went to neither the server nor this process. */
  otherCores: number;
}

/** Gives a function that tells what has been used since this call. */
export function watchUsage({ pid }: Target): () => Usage {
  const read = () => ({
    server: [pid].flat().reduce((sum, one) => sum + cpuSecondsOf(one), 0),
    own: cpuSecondsOf(process.pid),
    idle: idleSeconds(),
    time: performance.now() / 1000,
  });
  const before = read();
  return () => {
    const after = read();
    const since = (name: keyof typeof before) => after[name] - before[name];
    return {
      seconds: since("time"),
      serverCpuUs: since("server") * 1e6,
      otherCores: cpus().length - (since("server") + since("own") + since("idle")) / since("time"),
    };
  };
}

/** Of all its threads, in the kernel too. The scheduler counts nanoseconds, where `stat` has only clock ticks. */
function cpuSecondsOf(pid: number): number {
  const ofThread = (id: string) => Number.parseInt(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8"), 10);
  return readdirSync(`/proc/${pid}/task`).reduce((sum, id) => sum + ofThread(id), 0) / 1e9;
}

function idleSeconds(): number {
  const [_name, _user, _nice, _system, idle, waitingForDisk] = readFileSync("/proc/stat", "utf8").split(/ +/);
  return (Number(idle) + Number(waitingForDisk)) / CLOCK_TICKS_A_SECOND;
}
