import type { Bar, Panel } from "../../driver/chart.js";
import { microseconds, ratioWithRange, rounded, whole, withRange } from "../../driver/format.js";
import { printColumns, warnIfDisturbed } from "../../driver/report.js";
import { colyseusName } from "../../driver/servers.js";
import { median } from "../../statistics.js";
import type { Figures } from "./measure.js";

export interface Row {
  name: string;
  /** One for each run. */
  taken: Figures[];
  /** Colyseus's figures in the same runs, unless it was not run. */
  baseline?: Figures[];
}

const valuesOf = (taken: Figures[], figure: keyof Figures) => taken.map((figures) => figures[figure]);
const wholeBytes = (bytes: number) => whole(Math.round(bytes));

export function otherCoresOf({ taken }: Row): number {
  return median(valuesOf(taken, "otherCores"));
}

export function printRows(title: string, rows: Row[]): void {
  const ratios = (figure: keyof Figures) =>
    rows.map(({ taken, baseline }) =>
      baseline && baseline !== taken ? ratioWithRange(valuesOf(taken, figure), valuesOf(baseline, figure)) : "",
    );
  printColumns(title, [
    ["", ...rows.map(({ name }) => name)],
    ["CPU a room's tick, µs", ...rows.map(({ taken }) => withRange(valuesOf(taken, "cpuUs"), rounded))],
    ["Against Colyseus", ...ratios("cpuUs")],
    ["Bytes a player's tick", ...rows.map(({ taken }) => wholeBytes(median(valuesOf(taken, "bytes"))))],
    ["Against Colyseus", ...ratios("bytes")],
  ]);
  for (const row of rows) warnIfDisturbed(row.name, otherCoresOf(row));
}

export function panelsOf(rows: Row[]): Panel[] {
  const barsOf = (figure: keyof Figures, format: (value: number) => string): Bar[] => {
    const bars = rows.map(({ name, taken, baseline }): Bar => {
      const value = median(valuesOf(taken, figure));
      return { name, colour: taken === baseline ? "peer" : "parlor", value, label: format(value) };
    });
    return rows[0]?.baseline ? bars : [...bars, { name: colyseusName(), colour: "peer", label: "not run" }];
  };
  return [
    {
      title: "CPU a room's tick",
      note: "Parlor's journal is on; lower is better",
      bars: barsOf("cpuUs", microseconds),
    },
    { title: "Bytes a player's tick", note: "With framing; lower is better", bars: barsOf("bytes", wholeBytes) },
  ];
}
