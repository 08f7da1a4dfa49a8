import {
  add,
  divide,
  exactSum,
  hasMinusSign,
  multiply,
  nearestExponent,
  nearestWhole,
  normalized,
  polynomial,
  rounded,
  scaled,
  subtract,
  type Wide,
  wide,
} from "./arithmetic.js";
import { ATAN_TERMS, EXP_TERMS } from "./series.js";

const ONE = wide(1);
const LN_2 = wide(Math.LN2, 2.3190468138462996e-17);
const LN_10 = wide(Math.LN10, -2.1707562233822494e-16);
const LOG2_E = divide(ONE, LN_2);
const LOG10_E = divide(ONE, LN_10);

export function exp(x: number): number {
  return Number.isNaN(x) ? NaN : expOf(wide(x));
}

export function log(x: number): number {
  return logTimes(x, ONE);
}

export function log2(x: number): number {
  return logTimes(x, LOG2_E);
}

export function log10(x: number): number {
  return logTimes(x, LOG10_E);
}

/** As in C and Lua, and unlike `Math.pow`, 1 to any power is 1, and so is -1 to an infinite one. */
export function pow(x: number, y: number): number {
  if (y === 0 || x === 1) return 1;
  if (Number.isNaN(x) || Number.isNaN(y)) return NaN;
  if (y === 2) return x * x;
  if (!hasMinusSign(x)) return unsignedPower(x, y);
  if (!isWhole(y)) return x === 0 || x === -Infinity ? unsignedPower(-x, y) : NaN;
  return isWhole(y / 2) ? unsignedPower(-x, y) : -unsignedPower(-x, y);
}

function expOf(x: Wide): number {
  if (Math.abs(x.high) > 750) return x.high > 0 ? Infinity : 0;
  const k = nearestWhole(x.high * LOG2_E.high);
  const rest = normalized(subtract(x, multiply(LN_2, wide(k))));
  return scaled(rounded(polynomial(EXP_TERMS, 3, rest)), k);
}

function logOf(x: number, wideTerms: number): Wide {
  const k = nearestExponent(x);
  const m = scaled(x, -k);
  const ratio = divide(wide(m - 1), exactSum(m, 1));
  const half = multiply(ratio, polynomial(ATAN_TERMS, wideTerms, multiply(ratio, ratio)));
  return add(multiply(LN_2, wide(k)), add(half, half));
}

function logTimes(x: number, factor: Wide): number {
  if (Number.isNaN(x) || x < 0) return NaN;
  if (x === 0) return -Infinity;
  if (x === Infinity) return Infinity;
  return rounded(multiply(logOf(x, 1), factor));
}

function wholePower(x: number, n: number): number {
  const k = nearestExponent(x);
  const m = scaled(x, -k);
  if (m === 1) return scaled(1, k * n);
  let square = wide(m);
  let power = wide(n % 2 === 0 ? 1 : m);
  for (let bits = Math.abs(n) >> 1; bits > 0; bits >>= 1) {
    square = multiply(square, square);
    if (bits % 2 === 1) power = multiply(power, square);
  }
  return scaled(rounded(n < 0 ? divide(ONE, power) : power), k * n);
}

function isWhole(x: number): boolean {
  return Math.floor(x) === x;
}

function unsignedPower(x: number, y: number): number {
  if (y === 0.5) return Math.sqrt(x);
  if (y === -1) return 1 / x;
  if (x === 1) return 1;
  if (x === 0 || x === Infinity) return (x === 0) === y < 0 ? Infinity : 0;
  if (isWhole(y) && Math.abs(y) <= 1024) return wholePower(x, y);
  return expOf(multiply(normalized(logOf(x, 3)), wide(y)));
}
