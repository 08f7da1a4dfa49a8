// Plane geometry in whole numbers, so that a server and its clients compute the very same step. A game picks the unit;
// coordinates must stay within a million of them. Every division rounds toward zero.
#pragma once

#include <cstdint>

#include "parlor/fields.h"

namespace parlor {

struct Vec {
  static constexpr bool packed = true;
  int x = 0;
  int y = 0;

  bool operator==(const Vec&) const = default;
  Vec operator+(Vec other) const { return {x + other.x, y + other.y}; }
  Vec operator-(Vec other) const { return {x - other.x, y - other.y}; }
  Vec operator*(int factor) const { return {x * factor, y * factor}; }
};
PARLOR_FIELDS(Vec, x, y)

/// An angle runs from the x axis toward the y axis, in parts of a full turn.
using Angle = int;
inline constexpr Angle full_turn = 4096;

inline std::int64_t dot(Vec a, Vec b) { return std::int64_t{a.x} * b.x + std::int64_t{a.y} * b.y; }
inline bool within(Vec a, Vec b, int distance) { return dot(a - b, a - b) <= std::int64_t{distance} * distance; }

int length(Vec v);  // The result is rounded up, so that dividing by it never makes a vector longer.
Vec scale(Vec v, int numerator, int denominator);
Vec limit(Vec v, int max_length);

Vec direction(Angle angle, int length);
Angle angle_of(Vec v);

/// Returns whether the line from `from` to `to` comes within `radius` of `center`.
bool passes(Vec from, Vec to, Vec center, int radius);

}  // namespace parlor
