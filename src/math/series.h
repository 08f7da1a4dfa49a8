// The coefficients of Taylor series, for `polynomial`.
#pragma once

#include <array>

#include "math/arithmetic.h"

namespace parlor::math {

/// Returns 1 / first!, 1 / (first + step)! and so on.
template <std::size_t count>
constexpr std::array<Wide, count> inverse_factorials(int first, int step) {
  std::array<Wide, count> terms;
  for (int i = 0; i < static_cast<int>(count); ++i) {
    double factorial = 1;
    for (int factor = 2; factor <= first + i * step; ++factor) factorial *= factor;
    terms[i] = Wide{1} / Wide{factorial};
  }
  return terms;
}

template <std::size_t count>
constexpr std::array<Wide, count> inverse_odd_numbers() {
  std::array<Wide, count> terms;
  for (int i = 0; i < static_cast<int>(count); ++i) terms[i] = Wide{1} / Wide{2.0 * i + 1};
  return terms;
}

/// At x, they give exp(x), for |x| up to 0.35.
inline constexpr auto exp_terms = inverse_factorials<15>(0, 1);
/// At -x^2, they give sin(x) / x and cos(x), for |x| up to π/4.
inline constexpr auto sin_terms = inverse_factorials<9>(1, 2);
inline constexpr auto cos_terms = inverse_factorials<10>(0, 2);
/// At -x^2, they give atan(x) / x, and at x^2 they give atanh(x) / x, for |x| up to 0.18.
inline constexpr auto atan_terms = inverse_odd_numbers<13>();

}  // namespace parlor::math
