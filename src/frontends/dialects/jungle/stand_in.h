#pragma once

#include "frontends/dialects/jungle/texts.h"
#include "games/jungle/arena.h"

namespace parlor::dialects::jungle {

/// Controls the archer that watchers see in place of a stock client's archer. That client's map is not the arena and
/// may lie anywhere. So the map is centred between the players' first poses, and shrunk if they are far apart. Both
/// players' frontends see the same two poses, so they agree.
class StandIn {
 public:
  /// Only the first pose of each seat matters.
  void note(Seat seat, const Pose& pose);
  bool knows(Seat seat) const { return first_poses_[seat].has_value(); }

  /// Call note() with the pose first.
  parlor::jungle::Control move(const Pose& pose);
  /// Returns nothing before the first move.
  std::optional<parlor::jungle::Control> shoot(const Pose& arrow) const;

 private:
  std::array<std::optional<Pose>, 2> first_poses_;
  std::optional<Vec> at_;
};

}  // namespace parlor::dialects::jungle
