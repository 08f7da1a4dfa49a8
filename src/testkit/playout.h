#pragma once

#include "parlor/testkit.h"
#include "testkit/seat_hooks.h"

namespace parlor::testkit {

/// What one seed has led to so far.
struct Playout {
  Random random;
  std::string history{};

  /// Call it before the step is taken, so that a failure's last line is the step that has failed.
  void note(std::string_view step) { history.append("\n  ").append(step); }
};

/// Calls `play` once for each seed, until it throws. Returns that failure with its seed and history, or else "".
std::string for_each_seed(std::uint64_t first_seed, int playouts, const std::function<void(Playout&)>& play);

/// Plays in one room, and adds to the report's counts. Without hooks, the seats get no data. Throws at a failure.
void play_room(const std::shared_ptr<const Rules>& rules, const UntypedPlan& plan, SeatHooks* hooks, Playout& playout,
               Report& report);

}  // namespace parlor::testkit
