// Games with a buy-in. They only move chips from one seat's data to another's, so the seats keep their sum.
#pragma once

#include "sim/playbook.h"

namespace parlor::sim::stakes {

/// The data of a seat.
struct Stack {
  std::int64_t stay = 0;  // The cashier numbers the stays.
  std::int64_t chips = 0;
};
PARLOR_FIELDS(Stack, stay, chips)

struct Options {
  int seats = 3;
  int goal = 10;         // The match ends after so many steps.
  int breaks_after = 0;  // If it is above 0, the game throws after so many steps, and at some commands before that.
};
PARLOR_FIELDS(Options, seats, goal, breaks_after)

inline constexpr std::array<std::string_view, 3> games{"stakes", "covered_stakes", "ticking_stakes"};
inline bool is_one_of_games(std::string_view game) { return std::ranges::count(games, game) > 0; }

/// Returns the `args` for on_enter, as JSON. Some are more than any wallet holds.
std::string choose_buy_in(Schedule& dice);

}  // namespace parlor::sim::stakes
