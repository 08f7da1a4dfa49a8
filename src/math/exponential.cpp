#include "math/arithmetic.h"
#include "math/series.h"
#include "parlor/math.h"

namespace parlor::math {
namespace {

constexpr Wide ln_2{0.6931471805599453, 2.3190468138462996e-17};
constexpr Wide ln_10{2.302585092994046, -2.1707562233822494e-16};
constexpr Wide log2_e = Wide{1} / ln_2;
constexpr Wide log10_e = Wide{1} / ln_10;

/// exp(x) = 2^k exp(x - k ln 2).
double exp_of(Wide x) {
  if (std::abs(x.high) > 750) return x.high > 0 ? infinity : 0;
  const double k = nearest_whole(x.high * log2_e.high);
  const Wide rest = normalized(x - ln_2 * Wide{k});
  return scaled(rounded(polynomial(exp_terms, 3, rest)), static_cast<int>(k));
}

/// log(2^k m) = k ln 2 + 2 atanh((m - 1) / (m + 1)).
Wide log_of(double x, int wide_terms) {
  const int k = nearest_exponent(x);
  const double m = scaled(x, -k);
  const Wide ratio = Wide{m - 1} / exact_sum(m, 1);
  const Wide half = ratio * polynomial(atan_terms, wide_terms, ratio * ratio);
  return ln_2 * Wide{static_cast<double>(k)} + (half + half);
}

double log_times(double x, Wide factor) {
  if (std::isnan(x) || x < 0) return not_a_number;
  if (x == 0) return -infinity;
  if (x == infinity) return infinity;
  return rounded(log_of(x, 1) * factor);
}

/// Squares repeatedly. The power of two is taken out of x first, so that no product overflows for |n| up to 1024.
double whole_power(double x, int n) {
  const int k = nearest_exponent(x);
  const double m = scaled(x, -k);
  if (m == 1) return scaled(1, k * n);
  Wide square{m};
  Wide power{n % 2 == 0 ? 1 : m};
  for (int bits = std::abs(n) / 2; bits > 0; bits /= 2) {
    square = square * square;
    if (bits % 2 == 1) power = power * square;
  }
  return scaled(rounded(n < 0 ? Wide{1} / power : power), k * n);
}

bool is_whole(double x) { return std::floor(x) == x; }

/// x must not be negative.
double unsigned_power(double x, double y) {
  if (y == 0.5) return std::sqrt(x);
  if (y == -1) return 1 / x;
  if (x == 1) return 1;
  if (x == 0 || x == infinity) return (x == 0) == (y < 0) ? infinity : 0;
  if (is_whole(y) && std::abs(y) <= 1024) return whole_power(x, static_cast<int>(y));
  // The product can be as large as 750, and magnifies the logarithm's error as many times.
  return exp_of(normalized(log_of(x, 3)) * Wide{y});
}

}  // namespace

double exp(double x) { return std::isnan(x) ? not_a_number : exp_of(Wide{x}); }
double log(double x) { return log_times(x, Wide{1}); }
double log2(double x) { return log_times(x, log2_e); }
double log10(double x) { return log_times(x, log10_e); }

double pow(double x, double y) {
  if (y == 0 || x == 1) return 1;
  if (std::isnan(x) || std::isnan(y)) return not_a_number;
  if (y == 2) return x * x;
  if (!std::signbit(x)) return unsigned_power(x, y);
  if (!is_whole(y)) return x == 0 || x == -infinity ? unsigned_power(-x, y) : not_a_number;
  return is_whole(y / 2) ? unsigned_power(-x, y) : -unsigned_power(-x, y);
}

}  // namespace parlor::math
