import { whole } from "../../driver/format.js";
import { interleave, type Method } from "../../driver/interleave.js";
import { moveToGeneratorCore } from "../../driver/processes.js";
import { DISTURBING_CORES } from "../../driver/report.js";
import { type SectionName, saveSection } from "../../driver/saved-chart.js";
import { type Case, inCpp, inCSharp, inLua, onColyseus } from "./cases.js";
import { measure } from "./measure.js";
import { otherCoresOf, panelsOf, printRows, type Row } from "./report.js";
import { ROOMS, SPARSE, SWARM, TICKS_A_SECOND, type Workload } from "./workload.js";

export interface Options extends Method {
  /** The keys of the cases to run, if not all. */
  cases?: string[];
  /** Without a Node to run it on, Colyseus is left out. */
  colyseusNode?: string;
  /** Without .NET, the games in C# are left out. */
  hasDotnet: boolean;
  jitWarmSeconds: number;
}

export async function swarm(options: Options): Promise<void> {
  const fog: Workload = { ...SWARM, game: "fog" };
  const cases = [
    ...(options.hasDotnet ? [inCSharp(SWARM), inCSharp(fog, "csharp_fog", "C#, fog of war")] : []),
    inLua(SWARM),
    inCpp(SWARM),
    inLua({ ...SWARM, game: "own_hp" }, "own_hp", "Lua, private hp"),
    inLua(fog, "fog", "Lua, fog of war"),
  ];
  await report("swarm", await compare("swarm", SWARM, cases, options), options, "A real-time game", [
    `${describe(SWARM)}, all of which move ${TICKS_A_SECOND} times a second.`,
    "With private hp, or with fog that leaves a quarter of the units, each seat has its own view. In the other rows, all share one.",
  ]);
}

export async function sparse(options: Options): Promise<void> {
  const rows = await compare("sparse", SPARSE, [inLua(SPARSE), inCpp(SPARSE)], options);
  await report("sparse", rows, options, "A large game in which little changes", [
    `${describe(SPARSE)}, a twentieth of which move on each tick.`,
  ]);
}

export async function scaling(options: Options): Promise<void> {
  const workloads = [
    ...[200, 500, 1000, 2000].map((units) => ({ ...SWARM, units })),
    ...[16, 32, 64].map((players) => ({ ...SWARM, players })),
  ];
  const table: Row[] = [];
  for (const workload of workloads) {
    const size = `${whole(workload.units)} units, ${workload.players} players`;
    const rows = await compare(size, workload, [inLua(workload), inCpp(workload)], options);
    table.push(...rows.map((row) => ({ ...row, name: `${size}: ${row.name}` })));
  }
  printRows(`scaling: the swarm in ${ROOMS} rooms of each size`, table);
}

/** Measures the cases that were asked for, and the workload on Colyseus. */
async function compare(title: string, workload: Workload, ours: Case[], options: Options): Promise<Row[]> {
  const peer = options.colyseusNode ? onColyseus(workload, options.colyseusNode) : undefined;
  const cases = pick(peer ? [...ours, peer] : ours, options.cases);
  moveToGeneratorCore();
  const samples = await interleave(title, cases, options.runs, (trial) => {
    const warmSeconds = trial.hasJit ? options.jitWarmSeconds : options.warmSeconds;
    return trial.server.run((target) => measure(target, trial.workload, { ...options, warmSeconds }));
  });
  const baseline = samples.find(({ trial }) => trial === peer)?.taken;
  return samples.map(({ trial, taken }) => ({ name: trial.server.name, taken, baseline }));
}

function pick(cases: Case[], keys: string[] | undefined): Case[] {
  if (!keys) return cases;
  const known = cases.map(({ key }) => key);
  if (!keys.every((key) => known.includes(key))) throw new Error(`--cases takes some of: ${known.join(",")}`);
  return cases.filter(({ key }) => keys.includes(key));
}

/** Prints the rows, and keeps them for the chart if no case was left out. */
async function report(name: SectionName, rows: Row[], options: Options, title: string, notes: string[]): Promise<void> {
  printRows(`${name}: ${notes.join(" ")}`, rows);
  if (options.cases) return;
  const disturbed = rows.some((row) => otherCoresOf(row) >= DISTURBING_CORES);
  await saveSection(name, { runs: options.runs, disturbed }, { title, notes, panels: panelsOf(rows) });
}

function describe({ units, players }: Workload): string {
  return `In each of ${ROOMS} rooms, ${players} players watch ${whole(units)} units`;
}
