// The results of the calls that a room answers.
#pragma once

#include "parlor/game.h"

namespace parlor {

struct Joined {
  std::string room;
  Viewer seat;
};
PARLOR_FIELDS(Joined, room, seat)

struct Muted {
  std::vector<std::string> muted;
};
PARLOR_FIELDS(Muted, muted)

}  // namespace parlor
