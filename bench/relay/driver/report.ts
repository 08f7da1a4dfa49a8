import { printColumns, warnIfDisturbed } from "../../driver/report.js";
import type { Server } from "../../driver/servers.js";
import { measure, onEach, type Result } from "./measure.js";
import type { Point } from "./points.js";
import type { Quantity } from "./quantities.js";

/** Prints a Markdown table. Each quantity in `compared` also gets its ratio to the first row. */
export function printTable(title: string, results: Result[], compared: Quantity[], details: Quantity[]): void {
  const baseline = results[0]?.figures;
  if (!baseline) return;
  const columns = [
    ["", ...results.map(({ server }) => server.name)],
    ...compared.flatMap((quantity) => [
      column(quantity, results),
      ["Ratio", ...results.map(({ figures }) => (quantity.of(figures) / quantity.of(baseline)).toFixed(2))],
    ]),
    ...details.map((quantity) => column(quantity, results)),
  ];
  printColumns(title, columns);
  for (const { server, figures } of results) warnIfDisturbed(server.name, figures.other_cpu);
}

/** Measures the servers at one point, and prints them against the first. */
export async function reportPoint(point: Point, servers: Server[], runs: number): Promise<Result[]> {
  const results = await measure(point.name, onEach(servers, point.load), runs);
  printTable(`${point.name}: ${point.summary}`, results, [point.headline], point.details);
  return results;
}

function column({ name, of, format }: Quantity, results: Result[]): string[] {
  return [name, ...results.map(({ figures }) => format(of(figures)))];
}
