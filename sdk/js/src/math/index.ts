// The functions of `Math` whose last bits differ between engines, with the very same results as include/parlor/math.h.
// Each file repeats the one of its name in src/math, operation for operation. That one explains the method.

export { exp, log, log2, log10, pow } from "./exponential.js";
export { acos, asin, atan, atan2, cos, sin, tan } from "./trigonometry.js";
