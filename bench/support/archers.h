// The players of a duel of Jungle Wars.
#pragma once

#include "bench/support/pilot.h"

namespace parlor::bench {

/// Never still: it turns twice a second, moves its aim in every step, and fires as often as it can.
Pilot::Steer restless_archer(unsigned seed);

void start_duel(Client& blue, Client& red, std::uint16_t port, const Task& done);

}  // namespace parlor::bench
