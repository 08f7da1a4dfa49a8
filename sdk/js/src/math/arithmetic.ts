/** A double-double: the number high + low, with about twice the precision of a double. */
export interface Wide {
  readonly high: number;
  readonly low: number;
}

export function wide(high: number, low = 0): Wide {
  return { high, low };
}

export function rounded(a: Wide): number {
  return a.high + a.low;
}

export function exactSum(a: number, b: number): Wide {
  const sum = a + b;
  const fromB = sum - a;
  return wide(sum, a - (sum - fromB) + (b - fromB));
}

export function normalized(a: Wide): Wide {
  return exactSum(a.high, a.low);
}

function upperHalf(a: number): number {
  const spread = a * 134217729; // 2^27 + 1
  return spread - (spread - a);
}

export function exactProduct(a: number, b: number): Wide {
  const product = a * b;
  const a1 = upperHalf(a);
  const a2 = a - a1;
  const b1 = upperHalf(b);
  const b2 = b - b1;
  return wide(product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2);
}

export function negate(a: Wide): Wide {
  return wide(-a.high, -a.low);
}

export function add(a: Wide, b: Wide): Wide {
  const sum = exactSum(a.high, b.high);
  return wide(sum.high, sum.low + (a.low + b.low));
}

export function subtract(a: Wide, b: Wide): Wide {
  return add(a, negate(b));
}

export function multiply(a: Wide, b: Wide): Wide {
  const product = exactProduct(a.high, b.high);
  return wide(product.high, product.low + (a.high * b.low + a.low * b.high));
}

export function divide(a: Wide, b: Wide): Wide {
  const quotient = a.high / b.high;
  return wide(quotient, rounded(subtract(a, multiply(b, wide(quotient)))) / b.high);
}

/** terms[0] + terms[1] x + terms[2] x^2 and so on. Only the first `wideTerms` are large enough to need a `Wide`. */
export function polynomial(terms: readonly Wide[], wideTerms: number, x: Wide): Wide {
  let tail = 0;
  for (let i = terms.length - 1; i >= wideTerms; i--) tail = tail * x.high + (terms[i] as Wide).high;
  let sum = add(wide(tail * x.high), terms[wideTerms - 1] as Wide);
  for (let i = wideTerms - 2; i >= 0; i--) sum = add(multiply(sum, x), terms[i] as Wide);
  return sum;
}

export function nearestWhole(x: number): number {
  return Math.floor(x + 0.5);
}

export function hasMinusSign(x: number): boolean {
  return x < 0 || Object.is(x, -0);
}

const bits = new DataView(new ArrayBuffer(8));

/** The exponent must be from -1022 to 1023. */
export function powerOfTwo(exponent: number): number {
  bits.setInt32(0, (exponent + 1023) << 20);
  bits.setInt32(4, 0);
  return bits.getFloat64(0);
}

/** x 2^exponent. */
export function scaled(x: number, exponent: number): number {
  const limited = Math.max(-2000, Math.min(exponent, 2000));
  const half = Math.trunc(limited / 2);
  return x * powerOfTwo(half) * powerOfTwo(limited - half);
}

/** The exponent of the power of two that is within a factor of √2 of x, which must be positive and finite. */
export function nearestExponent(x: number): number {
  if (x < powerOfTwo(-1022)) return nearestExponent(x * powerOfTwo(52)) - 52;
  bits.setFloat64(0, x);
  const exponent = (bits.getInt32(0) >> 20) - 1023;
  return x > powerOfTwo(exponent) * Math.SQRT2 ? exponent + 1 : exponent;
}
