// The arena, and one archer's step in it. Clients that predict run the same step, so any change here is a new version
// of the rules. Lengths are in millimetres, from the middle of the arena.
#pragma once

#include "parlor/geometry.h"

namespace parlor::jungle {

inline constexpr Vec half_size{12'000, 8'000};
inline constexpr int archer_radius = 450;
inline constexpr int full_stick = 100;
inline constexpr int stride = 170;  // This is the distance that an archer moves in one tick.
inline constexpr int reload_ticks = 15;
inline constexpr int arrow_stride = 700;
inline constexpr int arrow_ticks = 24;

struct Obstacle {
  Vec at;
  int radius = 0;
};

/// The layout is the same from either end, and an archer fits between any two obstacles.
inline constexpr std::array<Obstacle, 9> obstacles{{
    {{0, 0}, 1300},
    {{-6000, 2200}, 900},
    {{6000, -2200}, 900},
    {{-5000, -3800}, 1100},
    {{5000, 3800}, 1100},
    {{-1000, 5200}, 800},
    {{1000, -5200}, 800},
    {{-9200, 5200}, 700},
    {{9200, -5200}, 700},
}};

struct Archer {
  static constexpr bool packed = true;
  Vec at{};
  Angle aim = 0;
  int reload = 0;  // This counts the archer's own steps and not ticks, so that its client can predict it.
};
PARLOR_FIELDS(Archer, at, aim, reload)

struct Control {
  Vec move{};
  Angle aim = 0;
  bool fire = false;
  std::optional<Vec> at{};  // The server believes this only in a reported match.
};
PARLOR_FIELDS(Control, move, aim, fire, at)

struct Arrow {
  static constexpr bool packed = true;
  int seat = 0;
  std::int64_t loosed = 0;  // This is the tick in which it first moves.
  Vec from{};
  Angle aim = 0;

  Vec at(std::int64_t tick) const { return from + direction(aim, arrow_stride) * static_cast<int>(tick - loosed + 1); }
};
PARLOR_FIELDS(Arrow, seat, loosed, from, aim)

Vec inside_walls(Vec at);
bool is_blocked(Vec from, Vec to);

/// Moves the archer by one step. Returns true if it shoots an arrow.
bool advance(Archer& archer, const Control& control);

}  // namespace parlor::jungle
