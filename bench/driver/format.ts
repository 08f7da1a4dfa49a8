import { median } from "../statistics.js";

/** To three digits, which is already more than two runs share. */
export function rounded(value: number): string {
  return value.toLocaleString("en-US", { minimumSignificantDigits: 3, maximumSignificantDigits: 3 });
}

export function whole(value: number): string {
  return value.toLocaleString("en-US");
}

export function microseconds(us: number): string {
  return `${rounded(us)} µs`;
}

/** The median, and the range if there are several values. */
export function withRange(values: number[], format: (value: number) => string): string {
  const range = values.length > 1 ? ` (${format(Math.min(...values))} to ${format(Math.max(...values))})` : "";
  return format(median(values)) + range;
}

/** Each value is divided by the baseline's in the same run, because the machine's speed differs between runs. */
export function ratioWithRange(values: number[], baseline: number[]): string {
  const ratios = values.map((value, run) => value / Number(baseline[run]));
  return withRange(ratios, (ratio) => ratio.toFixed(2));
}
