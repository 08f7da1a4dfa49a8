#include "room/slow_rooms.h"

#include "base/log.h"
#include "base/text.h"

namespace parlor::room {

void SlowRooms::add(const match::RoomState& state, Millis began, Millis now) {
  constexpr Millis fair_share_ms = 250;
  constexpr Millis named_for_ms = 60'000;
  if (began >= second_ends_) {
    second_ends_ = began + 1000;
    busy_.clear();
    std::erase_if(named_, [now](const auto& entry) { return entry.second.until <= now; });
  }
  const std::string& room = state.data().room;
  Millis& busy_ms = busy_[room];
  busy_ms += now - began;
  if (busy_ms <= fair_share_ms) return;

  const auto [entry, is_new] =
      named_.try_emplace(room, Named{{room, std::string(state.info().name)}, now + named_for_ms});
  SlowRoom& slow = entry->second.slow;
  slow.busy_ms = std::max(slow.busy_ms, busy_ms);
  if (is_new) {
    log::warning({.room = room}, "room {} of {} hogs its loop: it took {} ms of one second, while others waited",
                 quote(room), slow.game, busy_ms);
  }
}

std::vector<SlowRoom> SlowRooms::recent() const {
  std::vector<SlowRoom> rooms;
  for (const auto& [room, named] : named_) {
    if (named.until > clock()) rooms.push_back(named.slow);
  }
  return rooms;
}

}  // namespace parlor::room
