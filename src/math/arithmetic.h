// The arithmetic under <parlor/math.h>. It uses only operations whose every bit IEEE 754 fixes. Both SDKs repeat this
// folder operation for operation, and stored matches depend on its results, so no result may ever change.
#pragma once

#include <algorithm>
#include <bit>
#include <cfloat>
#include <cmath>
#include <cstdint>
#include <limits>
#include <span>

#if FLT_EVAL_METHOD != 0 || defined(__FAST_MATH__)
#error "Each operation must round to a double. Compile without -ffast-math, and with SSE2 on 32-bit x86."
#endif

namespace parlor::math {

inline constexpr double infinity = std::numeric_limits<double>::infinity();
/// Processors differ in the NaN that their arithmetic makes, so the functions return only this one.
inline constexpr double not_a_number = std::bit_cast<double>(std::uint64_t{0x7ff8000000000000});

/// A double-double: the number high + low, with about twice the precision of a double.
struct Wide {
  double high = 0;
  double low = 0;
};

constexpr double rounded(Wide a) { return a.high + a.low; }

constexpr Wide exact_sum(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

/// The operators assume that `low` is far smaller than `high`. This makes it so again after a sum that may cancel.
constexpr Wide normalized(Wide a) { return exact_sum(a.high, a.low); }

/// Keeps the first 26 bits, so that the product of two halves needs no rounding.
constexpr double upper_half(double a) {
  const double spread = a * 134217729;  // 2^27 + 1
  return spread - (spread - a);
}

constexpr Wide exact_product(double a, double b) {
  const double product = a * b;
  const double a1 = upper_half(a);
  const double a2 = a - a1;
  const double b1 = upper_half(b);
  const double b2 = b - b1;
  return {product, a1 * b1 - product + a1 * b2 + a2 * b1 + a2 * b2};
}

constexpr Wide operator-(Wide a) { return {-a.high, -a.low}; }

constexpr Wide operator+(Wide a, Wide b) {
  const Wide sum = exact_sum(a.high, b.high);
  return {sum.high, sum.low + (a.low + b.low)};
}

constexpr Wide operator-(Wide a, Wide b) { return a + -b; }

constexpr Wide operator*(Wide a, Wide b) {
  const Wide product = exact_product(a.high, b.high);
  return {product.high, product.low + (a.high * b.low + a.low * b.high)};
}

constexpr Wide operator/(Wide a, Wide b) {
  const double quotient = a.high / b.high;
  return {quotient, rounded(a - b * Wide{quotient}) / b.high};
}

/// Returns terms[0] + terms[1] x + terms[2] x^2 and so on. Only the first `wide_terms` are large enough to need a Wide.
inline Wide polynomial(std::span<const Wide> terms, int wide_terms, Wide x) {
  double tail = 0;
  for (int i = static_cast<int>(terms.size()) - 1; i >= wide_terms; --i) tail = tail * x.high + terms[i].high;
  Wide sum = Wide{tail * x.high} + terms[wide_terms - 1];
  for (int i = wide_terms - 2; i >= 0; --i) sum = sum * x + terms[i];
  return sum;
}

inline double nearest_whole(double x) { return std::floor(x + 0.5); }

/// The exponent must be from -1022 to 1023.
inline double power_of_two(int exponent) { return std::bit_cast<double>(std::int64_t{exponent + 1023} << 52); }

/// Returns x 2^exponent. It takes two steps, since that power itself may not fit a double.
inline double scaled(double x, int exponent) {
  const int limited = std::clamp(exponent, -2000, 2000);
  return x * power_of_two(limited / 2) * power_of_two(limited - limited / 2);
}

/// Returns the exponent of the power of two that is within a factor of √2 of x, which must be positive and finite.
inline int nearest_exponent(double x) {
  if (x < power_of_two(-1022)) return nearest_exponent(x * power_of_two(52)) - 52;
  const int exponent = static_cast<int>(std::bit_cast<std::int64_t>(x) >> 52) - 1023;
  return x > power_of_two(exponent) * 1.4142135623730951 ? exponent + 1 : exponent;
}

}  // namespace parlor::math
