#include "room/ready_timeouts.h"

#include <algorithm>

namespace parlor::room {

std::optional<match::Input> ReadyTimeouts::next_input(const match::RoomState& state, Millis now, Millis timeout_ms) {
  const match::RoomData& data = state.data();
  if (!data.matchmade || data.phase == match::Phase::playing) {
    timeouts_.clear();
    return std::nullopt;
  }
  const auto is_idle = [](const match::Member* member) {
    return member && member->seat && member->online && !member->ready;
  };
  std::erase_if(timeouts_, [&](const Timeout& timeout) { return !is_idle(data.find(timeout.member)); });
  // An owner can start without those who are not ready, and has no need of this while a seat is free.
  const bool could_start =
      state.free_seats() == 0 || ((!data.owner() || state.info().drop_in) && state.are_enough(data.taken_seats()));
  if (could_start && std::ranges::any_of(data.members, &match::Member::ready)) {
    for (const match::Member& member : data.members) {
      if (is_idle(&member) && std::ranges::count(timeouts_, member.id, &Timeout::member) == 0)
        timeouts_.push_back({member.id, now + timeout_ms});
    }
  }
  if (timeouts_.empty() || timeouts_.front().due > now) return std::nullopt;
  return match::Input{0, timeouts_.front().member, match::Leave{"idle"}};
}

std::optional<Millis> ReadyTimeouts::next_due() const {
  return timeouts_.empty() ? std::nullopt : std::optional(timeouts_.front().due);
}

}  // namespace parlor::room
