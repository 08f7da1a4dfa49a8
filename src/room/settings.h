#pragma once

#include <map>

#include "parlor/game.h"

namespace parlor::room {

struct BotSettings {
  Millis delay_ms = 800;
  Millis cover_after_ms = 3000;  // This is long enough for a reload or a restart.
};

struct RoomSettings {
  Millis seat_hold_ms = 60'000;
  Millis restart_wait_ms = 10'000;
  Millis ready_timeout_ms = 30'000;
  bool journal = true;
  bool follow_edits = false;  // Rooms then move to a new version of their game even if it has no upgrade.
  BotSettings bots{};
  /// Ids that clients come to by themselves, each with its game. Whoever makes such a room first does not own it.
  std::map<std::string, std::string> common_rooms{};
};

}  // namespace parlor::room
