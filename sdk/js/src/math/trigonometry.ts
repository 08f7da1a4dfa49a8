import {
  add,
  divide,
  exactProduct,
  exactSum,
  hasMinusSign,
  multiply,
  nearestExponent,
  nearestWhole,
  negate,
  normalized,
  polynomial,
  powerOfTwo,
  rounded,
  scaled,
  subtract,
  type Wide,
  wide,
} from "./arithmetic.js";
import { ATAN_TERMS, COS_TERMS, SIN_TERMS } from "./series.js";

const HALF_PI = wide(Math.PI / 2, 6.123233995736766e-17);
const HALF_PI_REST = -1.4973849048591698e-33;
const TINY = 1e-9;

/** The first 1,200 bits of 2/π, as digits of 48 bits. */
const TWO_OVER_PI = [
  0xa2f9836e4e44, 0x1529fc2757d1, 0xf534ddc0db62, 0x95993c439041, 0xfe5163abdebb, 0xc561b7246e3a, 0x424dd2e00649,
  0x2eea09d1921c, 0xfe1deb1cb129, 0xa73ee88235f5, 0x2ebb4484e99c, 0x7026b45f7e41, 0x3991d6398353, 0x39f49c845f8b,
  0xbdf9283b1ff8, 0x97ffde05980f, 0xef2f118b5a0a, 0x6d1f6d367ecf, 0x27cb09b74f46, 0x3f669e5fea2d, 0x7527bac7ebe5,
  0xf17b3d0739f7, 0x8a5292ea6bfb, 0x5fb11f8d5d08, 0x56033046fc7b,
];

const ATAN_OF_QUARTERS = [
  wide(0, 0),
  wide(0.24497866312686414, 1.0698755618734451e-17),
  wide(0.4636476090008061, 2.2698777452961687e-17),
  wide(0.6435011087932844, 1.5834785051444286e-17),
  wide(0.7853981633974483, 3.061616997868383e-17),
];

/** An angle as a number of quarter turns and a rest of at most π/4. */
interface Reduced {
  readonly quarters: number;
  readonly rest: Wide;
}

export function sin(x: number): number {
  if (!Number.isFinite(x)) return NaN;
  if (Math.abs(x) < TINY) return x;
  const { quarters, rest } = reduce(x);
  return rounded(sine(quarters, rest));
}

export function cos(x: number): number {
  if (!Number.isFinite(x)) return NaN;
  const { quarters, rest } = reduce(x);
  return rounded(sine(quarters + 1, rest));
}

export function tan(x: number): number {
  if (!Number.isFinite(x)) return NaN;
  if (Math.abs(x) < TINY) return x;
  const { quarters, rest } = reduce(x);
  return rounded(divide(sine(quarters, rest), sine(quarters + 1, rest)));
}

export function asin(x: number): number {
  if (Number.isNaN(x) || Math.abs(x) > 1) return NaN;
  if (Math.abs(x) < TINY) return x;
  const angle = upperAngle(wide(Math.abs(x)), otherLeg(x));
  return x < 0 ? -angle : angle;
}

export function acos(x: number): number {
  if (Number.isNaN(x) || Math.abs(x) > 1) return NaN;
  return upperAngle(otherLeg(x), wide(x));
}

export function atan(x: number): number {
  return atan2(x, 1);
}

export function atan2(y: number, x: number): number {
  if (Number.isNaN(y) || Number.isNaN(x)) return NaN;
  if (hasMinusSign(y)) return -atan2(-y, x);
  if (y === 0) return hasMinusSign(x) ? 2 * HALF_PI.high : 0;
  if (!Number.isFinite(x)) return atan2(y === Infinity ? 1 : 0, x < 0 ? -1 : 1);
  if (y === Infinity) return HALF_PI.high;
  if (x > 0 && y / x < TINY) return y / x;
  const k = nearestExponent(Math.max(y, Math.abs(x)));
  return upperAngle(wide(scaled(y, -k)), wide(scaled(x, -k)));
}

function addQuarters(angle: Reduced, quarters: number): Reduced {
  const sum = add(angle.rest, wide(quarters - 4 * Math.trunc(quarters / 4)));
  const whole = nearestWhole(sum.high);
  return { quarters: angle.quarters + whole, rest: normalized(subtract(sum, wide(whole))) };
}

function reduceHuge(x: number): Reduced {
  let angle: Reduced = { quarters: 0, rest: wide(0) };
  let shifted = x;
  for (const digit of TWO_OVER_PI) {
    shifted *= powerOfTwo(-48);
    if (Math.abs(shifted) < powerOfTwo(-200)) break;
    const product = exactProduct(shifted, digit);
    angle = addQuarters(addQuarters(angle, product.high), product.low);
  }
  return { quarters: angle.quarters, rest: multiply(angle.rest, HALF_PI) };
}

function reduce(x: number): Reduced {
  if (Math.abs(x) > 1e9) return reduceHuge(x);
  const quarters = nearestWhole(x / HALF_PI.high);
  if (quarters === 0) return { quarters, rest: wide(x) };
  const first = exactProduct(quarters, HALF_PI.high);
  const rest = subtract(exactSum(x - first.high, -first.low), exactProduct(quarters, HALF_PI.low));
  return { quarters, rest: normalized(subtract(rest, wide(quarters * HALF_PI_REST))) };
}

function sine(quarters: number, rest: Wide): Wide {
  const z = negate(multiply(rest, rest));
  const value = (quarters & 1) === 0 ? multiply(rest, polynomial(SIN_TERMS, 2, z)) : polynomial(COS_TERMS, 3, z);
  return (quarters & 2) === 0 ? value : negate(value);
}

function firstOctantAngle(y: Wide, x: Wide): Wide {
  const quarters = nearestWhole((4 * y.high) / x.high);
  const c = wide(quarters / 4);
  const ratio = divide(normalized(subtract(y, multiply(c, x))), add(x, multiply(c, y)));
  const rest = multiply(ratio, polynomial(ATAN_TERMS, 1, negate(multiply(ratio, ratio))));
  return add(ATAN_OF_QUARTERS[quarters] as Wide, rest);
}

function upperAngle(y: Wide, x: Wide): number {
  const width = x.high < 0 ? negate(x) : x;
  const angle = y.high > width.high ? subtract(HALF_PI, firstOctantAngle(width, y)) : firstOctantAngle(y, width);
  return rounded(x.high < 0 ? subtract(add(HALF_PI, HALF_PI), angle) : angle);
}

function otherLeg(x: number): Wide {
  const square = normalized(subtract(wide(1), exactProduct(x, x)));
  const root = Math.sqrt(square.high);
  if (root === 0) return wide(0);
  return wide(root, rounded(subtract(square, exactProduct(root, root))) / (2 * root));
}
