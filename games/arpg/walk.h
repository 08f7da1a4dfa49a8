// The map, and one hero's step on it. Clients that predict run the same step, so any change here is a new version of
// the rules. Lengths are in centimetres, from the map's top left corner.
#pragma once

#include "parlor/geometry.h"

namespace parlor::arpg {

inline constexpr int tile = 100;
inline constexpr int half_body = 30;  // Heroes and monsters are squares.
inline constexpr int full_stick = 100;
inline constexpr int stride = 20;  // This is the distance that a hero walks in one tick.

struct Map {
  std::vector<std::string> rows;  // All rows have the same length.

  Vec size() const { return Vec{static_cast<int>(rows.front().size()), static_cast<int>(rows.size())} * tile; }

  bool fits(Vec at) const {
    if (at.x < half_body || at.y < half_body || at.x >= size().x - half_body || at.y >= size().y - half_body)
      return false;
    const auto is_floor = [&](int x, int y) { return rows[(at.y + y) / tile][(at.x + x) / tile] != '#'; };
    return is_floor(-half_body, -half_body) && is_floor(half_body, -half_body) && is_floor(-half_body, half_body) &&
           is_floor(half_body, half_body);
  }

  /// Moves along one axis at a time, so that a body slides along a wall.
  Vec slide(Vec at, Vec by) const {
    if (fits({at.x + by.x, at.y})) at.x += by.x;
    if (fits({at.x, at.y + by.y})) at.y += by.y;
    return at;
  }

  Vec step(Vec at, Vec stick) const { return slide(at, scale(limit(stick, full_stick), stride, full_stick)); }
};
PARLOR_FIELDS(Map, rows)

}  // namespace parlor::arpg
