import { cpus } from "node:os";

/** Other processes that take this many cores spoil a run. */
export const DISTURBING_CORES = 0.1;

export function describeMethod(runs: number): string {
  const machine = `${cpus()[0]?.model.trim()}, ${cpus().length} cores`;
  const sample = runs === 1 ? "A single run." : `Medians of ${runs} interleaved runs.`;
  return `${machine}: one for the server and one for the load, over loopback. ${sample}`;
}

/** Prints a Markdown table. The first cell of a column is its heading. */
export function printColumns(title: string, columns: string[][]): void {
  const lines = columns
    .map((cells, index) => aligned(cells, index === 0 ? "left" : "right"))
    .reduce((left, right) => left.map((line, row) => `${line} | ${right[row]}`));
  console.log(`\n${title}\n\n${lines.map((line) => `| ${line} |`).join("\n")}\n`);
}

export function warnIfDisturbed(name: string, otherCores: number): void {
  if (otherCores < DISTURBING_CORES) return;
  console.log(`Disturbed: other processes took ${otherCores.toFixed(2)} cores beside "${name}".`);
}

/** Pads the cells to one width, and puts the rule under the first. */
function aligned(cells: string[], side: "left" | "right"): string[] {
  const width = Math.max(...cells.map((cell) => cell.length));
  const padded = cells.map((cell) => (side === "left" ? cell.padEnd(width) : cell.padStart(width)));
  padded.splice(1, 0, (side === "left" ? "" : ":").padStart(width, "-"));
  return padded;
}
