// The swarm, in which only a twentieth of the units move on each tick.
#pragma once

#include "swarm.h"

namespace swarm {

struct Sparse : Swarm {
  static constexpr parlor::Info info{.name = "sparse", .seats = 8, .tick_rate = 30};
  static constexpr std::size_t ticks_a_move = 20;

  static void tick(State& state, parlor::Step& step) {
    for (std::size_t index = step.tick() % ticks_a_move; index < state.units.size(); index += ticks_a_move)
      advance(state.units[index]);
  }
};

}  // namespace swarm
