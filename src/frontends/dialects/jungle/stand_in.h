#pragma once

#include "frontends/dialects/jungle/texts.h"
#include "games/jungle/arena.h"

namespace parlor::dialects::jungle {

/// Works the archer that watchers see in place of a stock client's. That client's map is not the arena and may lie
/// anywhere, so it is centred between the players' first poses, and shrunk if they are far apart. Both players'
/// frontends see the same two, and so agree.
class StandIn {
 public:
  /// Only the first of each seat matters.
  void note(Seat seat, const Pose& pose);
  bool knows(Seat seat) const { return first_poses_[seat].has_value(); }

  /// After a note() of that pose.
  parlor::jungle::Control move(const Pose& pose);
  /// Nothing before the first move.
  std::optional<parlor::jungle::Control> shoot(const Pose& arrow) const;

 private:
  std::array<std::optional<Pose>, 2> first_poses_;
  std::optional<Vec> at_;
};

}  // namespace parlor::dialects::jungle
