#include "math/arithmetic.h"
#include "math/series.h"
#include "parlor/math.h"

namespace parlor::math {
namespace {

constexpr Wide half_pi{1.5707963267948966, 6.123233995736766e-17};
constexpr double half_pi_rest = -1.4973849048591698e-33;

/// The first 1,200 bits of 2/π, as digits of 48 bits.
constexpr std::array<std::int64_t, 25> two_over_pi{
    0xa2f9836e4e44, 0x1529fc2757d1, 0xf534ddc0db62, 0x95993c439041, 0xfe5163abdebb, 0xc561b7246e3a, 0x424dd2e00649,
    0x2eea09d1921c, 0xfe1deb1cb129, 0xa73ee88235f5, 0x2ebb4484e99c, 0x7026b45f7e41, 0x3991d6398353, 0x39f49c845f8b,
    0xbdf9283b1ff8, 0x97ffde05980f, 0xef2f118b5a0a, 0x6d1f6d367ecf, 0x27cb09b74f46, 0x3f669e5fea2d, 0x7527bac7ebe5,
    0xf17b3d0739f7, 0x8a5292ea6bfb, 0x5fb11f8d5d08, 0x56033046fc7b,
};

constexpr std::array<Wide, 5> atan_of_quarters{{
    {0, 0},
    {0.24497866312686414, 1.0698755618734451e-17},
    {0.4636476090008061, 2.2698777452961687e-17},
    {0.6435011087932844, 1.5834785051444286e-17},
    {0.7853981633974483, 3.061616997868383e-17},
}};

/// Below this, the sine, the tangent and their inverses all round to their argument.
constexpr double tiny = 1e-9;

/// An angle as a number of quarter turns and a rest of at most π/4, in radians. Whole turns may be left out.
struct Reduced {
  int quarters = 0;
  Wide rest;
};

/// Adds a number of quarter turns to an angle whose rest is, for now, also in quarter turns.
Reduced add_quarters(Reduced angle, double quarters) {
  const Wide sum = angle.rest + Wide{quarters - 4 * std::trunc(quarters / 4)};
  const double whole = nearest_whole(sum.high);
  return {angle.quarters + static_cast<int>(whole), normalized(sum - Wide{whole})};
}

/// Multiplies by 2/π digit by digit. Whole turns are dropped from each product, so that they take no precision.
Reduced reduce_huge(double x) {
  Reduced angle;
  for (const std::int64_t digit : two_over_pi) {
    x *= power_of_two(-48);
    if (std::abs(x) < power_of_two(-200)) break;
    const Wide product = exact_product(x, static_cast<double>(digit));
    angle = add_quarters(add_quarters(angle, product.high), product.low);
  }
  return {angle.quarters, angle.rest * half_pi};
}

Reduced reduce(double x) {
  if (std::abs(x) > 1e9) return reduce_huge(x);
  const double quarters = nearest_whole(x / half_pi.high);
  if (quarters == 0) return {0, Wide{x}};
  // Near a multiple of π/2 some 60 bits cancel, so three doubles of π/2 are taken away in turn.
  const Wide first = exact_product(quarters, half_pi.high);
  const Wide rest = exact_sum(x - first.high, -first.low) - exact_product(quarters, half_pi.low);
  return {static_cast<int>(quarters), normalized(rest - Wide{quarters * half_pi_rest})};
}

Wide sine(int quarters, Wide rest) {
  const Wide square = rest * rest;
  const Wide value = (quarters & 1) == 0 ? rest * polynomial(sin_terms, 2, -square) : polynomial(cos_terms, 3, -square);
  return (quarters & 2) == 0 ? value : -value;
}

/// atan(y / x) = atan(c) + atan((y - c x) / (x + c y)), where c is the nearest quarter. It needs 0 <= y <= x.
Wide first_octant_angle(Wide y, Wide x) {
  const double quarters = nearest_whole(4 * y.high / x.high);
  const Wide c{quarters / 4};
  const Wide ratio = normalized(y - c * x) / (x + c * y);
  return atan_of_quarters[static_cast<int>(quarters)] + ratio * polynomial(atan_terms, 1, -(ratio * ratio));
}

/// Returns the angle of the point (x, y), where y is not negative and the larger of the two is near 1.
double upper_angle(Wide y, Wide x) {
  const Wide width = x.high < 0 ? -x : x;
  const Wide angle = y.high > width.high ? half_pi - first_octant_angle(width, y) : first_octant_angle(y, width);
  return rounded(x.high < 0 ? half_pi + half_pi - angle : angle);
}

/// Returns √(1 - x^2). One step of Newton's method gives the low part.
Wide other_leg(double x) {
  const Wide square = normalized(Wide{1} - exact_product(x, x));
  const double root = std::sqrt(square.high);
  if (root == 0) return {};
  return {root, rounded(square - exact_product(root, root)) / (2 * root)};
}

}  // namespace

double sin(double x) {
  if (!std::isfinite(x)) return not_a_number;
  if (std::abs(x) < tiny) return x;
  const Reduced angle = reduce(x);
  return rounded(sine(angle.quarters, angle.rest));
}

double cos(double x) {
  if (!std::isfinite(x)) return not_a_number;
  const Reduced angle = reduce(x);
  return rounded(sine(angle.quarters + 1, angle.rest));
}

double tan(double x) {
  if (!std::isfinite(x)) return not_a_number;
  if (std::abs(x) < tiny) return x;
  const Reduced angle = reduce(x);
  return rounded(sine(angle.quarters, angle.rest) / sine(angle.quarters + 1, angle.rest));
}

double asin(double x) {
  if (std::isnan(x) || std::abs(x) > 1) return not_a_number;
  if (std::abs(x) < tiny) return x;
  const double angle = upper_angle(Wide{std::abs(x)}, other_leg(x));
  return x < 0 ? -angle : angle;
}

double acos(double x) {
  if (std::isnan(x) || std::abs(x) > 1) return not_a_number;
  return upper_angle(other_leg(x), Wide{x});
}

double atan(double x) { return atan2(x, 1); }

double atan2(double y, double x) {
  if (std::isnan(y) || std::isnan(x)) return not_a_number;
  if (std::signbit(y)) return -atan2(-y, x);
  if (y == 0) return std::signbit(x) ? 2 * half_pi.high : 0;
  if (std::isinf(x)) return atan2(y == infinity ? 1 : 0, x < 0 ? -1 : 1);
  if (y == infinity) return half_pi.high;
  if (x > 0 && y / x < tiny) return y / x;
  const int k = nearest_exponent(std::max(y, std::abs(x)));
  return upper_angle(Wide{scaled(y, -k)}, Wide{scaled(x, -k)});
}

}  // namespace parlor::math
