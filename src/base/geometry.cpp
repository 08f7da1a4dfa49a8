#include "parlor/geometry.h"

#include <algorithm>
#include <cmath>

namespace parlor {
namespace {

constexpr int unit = 1 << 14;
constexpr Angle quarter_turn = full_turn / 4;
constexpr Angle half_turn = full_turn / 2;

/// The result is in `unit`s. It comes from a polynomial of the fifth degree, which is exact at both ends of a quarter
/// turn and never more than 0.0005 off.
int sine(Angle angle) {
  angle = (angle % full_turn + full_turn) % full_turn;
  if (angle >= half_turn) return -sine(angle - half_turn);
  const int z = std::min(angle, half_turn - angle) * (unit / quarter_turn);
  const int z2 = z * z / unit;
  return z * (25736 - z2 * (10512 - z2 * 1160 / unit) / unit) / unit;
}

}  // namespace

int length(Vec v) {
  // IEEE 754 makes a square root exact to the last bit, so this is the same everywhere.
  return static_cast<int>(std::ceil(std::sqrt(static_cast<double>(dot(v, v)))));
}

Vec scale(Vec v, int numerator, int denominator) {
  const auto part = [&](std::int64_t value) { return static_cast<int>(value * numerator / denominator); };
  return {part(v.x), part(v.y)};
}

Vec limit(Vec v, int max_length) { return within(v, {}, max_length) ? v : scale(v, max_length, length(v)); }

Vec direction(Angle angle, int length) {
  return scale({sine(angle % full_turn + quarter_turn), sine(angle)}, length, unit);
}

Angle angle_of(Vec v) {
  if (v.y == 0) return v.x < 0 ? half_turn : 0;
  Angle angle = v.y < 0 ? half_turn : 0;
  for (Angle step = quarter_turn; step > 0; step /= 2) {
    if (dot(v, direction(angle + step + quarter_turn, unit)) >= 0) angle += step;
  }
  return angle;
}

bool passes(Vec from, Vec to, Vec center, int radius) {
  const auto is_clear = [radius](int one_end, int other_end, int middle) {
    return middle + radius < std::min(one_end, other_end) || middle - radius > std::max(one_end, other_end);
  };
  // This avoids the divisions below.
  if (is_clear(from.x, to.x, center.x) || is_clear(from.y, to.y, center.y)) return false;
  const Vec way = to - from;
  const int distance = length(way);
  if (distance == 0) return within(from, center, radius);
  const auto along = static_cast<int>(std::clamp<std::int64_t>(dot(center - from, way) / distance, 0, distance));
  return within(from + scale(way, along, distance), center, radius);
}

}  // namespace parlor
