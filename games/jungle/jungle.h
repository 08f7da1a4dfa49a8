// Jungle Wars: an archery duel. Seat 0 is Blue and seat 1 is Red.
#pragma once

#include "games/jungle/arena.h"
#include "parlor/game.h"
#include "parlor/history.h"

namespace parlor::jungle {

inline constexpr int tick_rate = 30;
inline constexpr int max_lag = 12;
inline constexpr int full_hit_points = 200;
inline constexpr int max_reported_damage = 20;

/// In a reported match, the sender's client says that it has hit the enemy.
struct Attack {
  static constexpr std::string_view name = "attack";
  int damage = 0;
};
PARLOR_FIELDS(Attack, damage)

struct Flight {
  Arrow arrow;
  int lag = 0;  // This is the shooter's lag, so that the arrow meets the target where the shooter saw it.
};
PARLOR_FIELDS(Flight, arrow, lag)

struct Jungle {
  static constexpr Info info{.name = "jungle", .seats = 2, .tick_rate = tick_rate, .max_lag = max_lag};

  struct Options {
    bool reported = false;  // If true, the clients simulate the match, and the server believes them.
  };

  struct State {
    bool reported = false;
    int countdown_ticks = 0;
    std::int64_t ends_at = 0;
    std::array<Archer, 2> archers{};
    std::array<int, 2> hit_points{full_hit_points, full_hit_points};
    std::array<History<Vec, max_lag>, 2> trails{};
    std::vector<Flight> flights{};
  };

  struct View {
    int countdown = 0;  // It is in seconds, rounded up.
    std::int64_t ends_at = 0;
    std::array<int, 2> hit_points{full_hit_points, full_hit_points};
    std::vector<Arrow> arrows{};
    std::vector<Archer> archers{};
  };

  using Control = jungle::Control;
  using Command = std::variant<Attack>;

  static State setup(const Options& options, Step& step);
  static void vet(const Control& control);
  static void steer(State& state, Seat seat, const Control& control, Step& step);
  static void tick(State& state, Step& step);
  static void on_resume(State& state, Step& step);
  static Verdict check(const State& state, Seat seat, const Command& command);
  static void apply(State& state, Seat seat, const Command& command, Step& step);
  static View view(const State& state, Viewer viewer);
  static Control bot(const View& view, BotTurn& turn);
};
PARLOR_FIELDS(Jungle::Options, reported)
PARLOR_FIELDS(Jungle::State, reported, countdown_ticks, ends_at, archers, hit_points, trails, flights)
PARLOR_FIELDS(Jungle::View, countdown, ends_at, hit_points, arrows, archers)

}  // namespace parlor::jungle
