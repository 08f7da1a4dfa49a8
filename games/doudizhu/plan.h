// How a bot splits a hand into combinations, and how good that makes the hand.
#pragma once

#include <unordered_map>

#include "games/doudizhu/combos.h"

namespace parlor::doudizhu {

struct Plan {
  std::vector<Move> moves;  // Together they are the whole hand.
  /// A combination that needs the lead counts as little as -10, and one that wins the lead counts above zero.
  int worth = 0;
};

/// Remembers its answers, since one decision asks about the same hands many times.
class Planner {
 public:
  const Plan& plan(Ranks hand);

 private:
  std::unordered_map<std::uint64_t, Plan> plans_;
};

}  // namespace parlor::doudizhu
