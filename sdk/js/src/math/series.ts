import { divide, type Wide, wide } from "./arithmetic.js";

function factorial(n: number): number {
  return n < 2 ? 1 : factorial(n - 1) * n;
}

function inverses(count: number, denominator: (index: number) => number): readonly Wide[] {
  return Array.from({ length: count }, (_, index) => divide(wide(1), wide(denominator(index))));
}

export const EXP_TERMS = inverses(15, factorial);
export const SIN_TERMS = inverses(9, (i) => factorial(2 * i + 1));
export const COS_TERMS = inverses(10, (i) => factorial(2 * i));
export const ATAN_TERMS = inverses(13, (i) => 2 * i + 1);
