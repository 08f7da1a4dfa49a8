// The part of scripts/bench that compares servers. The script has built the programs, and has the usage.
import { parseArgs } from "node:util";
import { largeState } from "../large_state/large-state.js";
import { compareAll, compareWithFloor } from "../relay/driver/comparison.js";
import { crowd } from "../relay/driver/crowd.js";
import { loops } from "../relay/driver/loops.js";
import { POINTS } from "../relay/driver/points.js";
import { tls } from "../relay/driver/tls.js";
import { scaling, sparse, swarm } from "../swarm/driver/benchmarks.js";
import { describeMethod } from "./report.js";
import { drawSavedChart } from "./saved-chart.js";

const OPTIONS = {
  runs: { type: "string" },
  websocket: { type: "boolean" },
  cases: { type: "string" },
  warm: { type: "string" },
  seconds: { type: "string" },
} as const;

// Parlor's cost is steady within a second. Node compiles for about 4 s, and does more work again from about 7 s to 9 s,
// so Colyseus is measured after that, or between the two. C# gets the same time.
const LONG = { jitWarmSeconds: 10, seconds: 4 };
const SHORT = { jitWarmSeconds: 4, seconds: 2 };

async function main(): Promise<void> {
  const { values, positionals } = parseArgs({ allowPositionals: true, options: OPTIONS });
  const websocket = values.websocket === true;
  const colyseusNode = process.env.COLYSEUS_NODE;
  const runsOr = (usual: number) => {
    const runs = Number(values.runs ?? usual);
    if (!Number.isInteger(runs) || runs < 1) throw new Error("--runs takes a whole number above 0");
    return runs;
  };
  const method = (runs: number, usual: typeof LONG) => ({
    runs,
    warmSeconds: duration("--warm", values.warm ?? 1),
    jitWarmSeconds: duration("--warm", values.warm ?? usual.jitWarmSeconds),
    seconds: duration("--seconds", values.seconds ?? usual.seconds),
    cases: values.cases?.split(","),
    colyseusNode,
    hasDotnet: Boolean(process.env.DOTNET_ROOT),
  });
  const benchmarks = new Map<string, { usualRuns: number; run(runs: number): Promise<void> }>([
    ["swarm", { usualRuns: 5, run: (runs) => swarm(method(runs, LONG)) }],
    ["sparse", { usualRuns: 5, run: (runs) => sparse(method(runs, LONG)) }],
    ["scaling", { usualRuns: 3, run: (runs) => scaling(method(runs, SHORT)) }],
    ["large_state", { usualRuns: 3, run: (runs) => largeState(method(runs, SHORT)) }],
    ["relay", { usualRuns: 3, run: (runs) => compareAll(runs, colyseusNode) }],
    ["crowd", { usualRuns: 3, run: (runs) => crowd(websocket, runs) }],
    ["loops", { usualRuns: 3, run: (runs) => loops(websocket, runs) }],
    ["tls", { usualRuns: 3, run: (runs) => tls(websocket, runs) }],
  ]);
  const run = (name: string) => {
    const benchmark = benchmarks.get(name);
    if (!benchmark) throw new Error(`"${name}" is not understood: see --help`);
    const runs = runsOr(benchmark.usualRuns);
    console.log(describeMethod(runs));
    return benchmark.run(runs);
  };

  const words = positionals.join(" ");
  if (words.startsWith("relay ")) {
    const point = POINTS.find(({ name }) => words === `relay ${name}`);
    if (!point) throw new Error(`relay takes one of: ${POINTS.map(({ name }) => name).join(", ")}`);
    return compareWithFloor(point, websocket, runsOr(3));
  }
  if (words === "chart") return drawSavedChart();
  if (words) return run(words);
  for (const name of ["swarm", "sparse", "relay"]) await run(name);
  return drawSavedChart();
}

function duration(flag: string, value: string | number): number {
  const seconds = Number(value);
  if (!(seconds > 0 && seconds <= 120)) throw new Error(`${flag} takes a number of seconds above 0, and up to 120`);
  return seconds;
}

try {
  await main();
} catch (error) {
  console.error(`scripts/bench: ${error instanceof Error ? error.message : error}`);
  process.exitCode = 1;
}
