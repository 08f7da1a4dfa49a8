#pragma once

#include <map>

#include "match/room_state.h"
#include "platform/clock.h"

namespace parlor::room {

struct SlowRoom {
  std::string room;
  std::string game;
  Millis busy_ms = 0;  // This is for its worst second.
};
PARLOR_FIELDS(SlowRoom, room, game, busy_ms)

/// Names the rooms that take more than a quarter of a second from their loop within one second.
///
/// It times them by the kernel's coarse clock, which is read from memory and moves only every few milliseconds. So most
/// work seems to take no time and costs nothing to account for, and the rest is a fair sample.
class SlowRooms {
 public:
  static Millis clock() { return platform::coarse_clock_ms(); }

  /// The loop has worked for this room since clock() gave `began`.
  void charge(const match::RoomState& state, Millis began) {
    if (const Millis now = clock(); now != began) add(state, began, now);
  }

  /// Returns the rooms that were named in the last minute.
  std::vector<SlowRoom> recent() const;

 private:
  struct Named {
    SlowRoom slow;
    Millis until = 0;
  };

  void add(const match::RoomState& state, Millis began, Millis now);

  Millis second_ends_ = 0;
  std::map<std::string, Millis> busy_;  // This is the time that each room has taken in this second.
  std::map<std::string, Named> named_;
};

}  // namespace parlor::room
