// The results of the calls that a room answers.
#pragma once

#include "parlor/game.h"

namespace parlor {

struct Joined {
  std::string room;
  Viewer seat;
};
PARLOR_FIELDS(Joined, room, seat)

/// This is what Joined looks like to a caller who cannot be a watcher.
struct Seated {
  std::string room;
  Seat seat = 0;
};
PARLOR_FIELDS(Seated, room, seat)

struct MuteList {
  std::vector<std::string> muted;
};
PARLOR_FIELDS(MuteList, muted)

}  // namespace parlor
