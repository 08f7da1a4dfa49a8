// Each benchmark of the README's chart saves its section, so that they can be run at different times.
import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { drawChart, type Section } from "./chart.js";
import { describeMethod } from "./report.js";

const CHART = "docs/images/benchmark.svg";
const FOLDER = "build/bench";
const SECTIONS = ["swarm", "sparse", "relay"] as const;

export type SectionName = (typeof SECTIONS)[number];

const fileOf = (name: SectionName) => `${FOLDER}/${name}.json`;

export async function saveSection(
  name: SectionName,
  { runs, disturbed }: { runs: number; disturbed: boolean },
  section: Section,
): Promise<void> {
  const method = `${describeMethod(runs)}${disturbed ? " Disturbed." : ""}`;
  await mkdir(FOLDER, { recursive: true });
  await writeFile(fileOf(name), JSON.stringify({ ...section, notes: [...section.notes, method] }, null, 2));
}

export async function drawSavedChart(): Promise<void> {
  const missing = SECTIONS.filter((name) => !existsSync(fileOf(name)));
  if (missing.length > 0) throw new Error(`the chart needs a run of: ${missing.join(", ")}`);
  const sections = await Promise.all(SECTIONS.map(async (name) => JSON.parse(await readFile(fileOf(name), "utf8"))));
  const footnote = "No TLS. Colyseus has its default WebSocket transport. Not run: skynet and Nakama.";
  await writeFile(CHART, drawChart(sections, footnote));
  console.log(`Drew ${CHART}.`);
}
