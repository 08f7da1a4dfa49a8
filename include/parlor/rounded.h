// A real number that declares its precision, so that compact patches can send it as a small whole number.
#pragma once

#include <cmath>

namespace parlor {

/// Up to this many steps from zero, each number of steps has a double of its own, and can be worked out from it again.
inline constexpr double max_steps = 1e15;

/// Multiplies by `scale`, rounds to a whole number of steps with halves away from zero, and divides by `scale`. The
/// result is never -0. Throws BadNumber for a NaN, an infinity or more than `max_steps`.
double round_to_scale(double value, int scale);

namespace detail {
inline double nearest_step(double value, int scale) { return std::round(value * scale) / scale + 0.0; }
}  // namespace detail

/// Rounded<100> holds a double that is rounded to hundredths. It rounds whatever it is given, so a state that holds one
/// is restored exactly. A value that round_to_scale() refuses is refused when it is encoded.
template <int scale>
class Rounded {
  static_assert(scale >= 1, "the scale is the number of steps in 1, such as 100 for hundredths");

 public:
  Rounded() = default;
  Rounded(double value) : value_(detail::nearest_step(value, scale)) {}

  operator double() const { return value_; }

 private:
  double value_ = 0;
};

}  // namespace parlor
