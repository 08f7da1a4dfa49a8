// A bot's simple rules for what to play. They judge from one seat, and do not look ahead.
#pragma once

#include "games/doudizhu/doudizhu.h"
#include "games/doudizhu/plan.h"

namespace parlor::doudizhu {

/// What the seat to move knows.
struct Situation {
  Seat seat = 0;
  Seat landlord = 0;
  Ranks hand;
  Ranks unseen;  // These are the other two hands together.
  std::array<int, seat_count> cards_left{};
  std::optional<Combo> to_beat;
  Seat played_by = 0;

  bool is_ally(Seat other) const { return (other == landlord) == (seat == landlord); }
};

using Choice = std::optional<Move>;  // This is empty for a pass.

Choice choose_by_rule(const Situation& situation, Planner& planner);

}  // namespace parlor::doudizhu
