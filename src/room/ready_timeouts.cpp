#include "room/ready_timeouts.h"

#include <algorithm>

namespace parlor::room {

std::optional<Input> ReadyTimeouts::next_input(const Table& table, Millis now, Millis timeout_ms) {
  const TableState& state = table.state();
  if (!state.matchmade || state.phase == Phase::playing) {
    timeouts_.clear();
    return std::nullopt;
  }
  const auto is_idle = [](const Member* member) { return member && member->seat && member->online && !member->ready; };
  std::erase_if(timeouts_, [&](const Timeout& timeout) { return !is_idle(state.find(timeout.member)); });
  if (table.free_seats() == 0 && std::ranges::any_of(state.members, &Member::ready)) {
    for (const Member& member : state.members) {
      if (is_idle(&member) && std::ranges::count(timeouts_, member.id, &Timeout::member) == 0)
        timeouts_.push_back({member.id, now + timeout_ms});
    }
  }
  if (timeouts_.empty() || timeouts_.front().due > now) return std::nullopt;
  return Input{0, timeouts_.front().member, Leave{"idle"}};
}

std::optional<Millis> ReadyTimeouts::next_due() const {
  return timeouts_.empty() ? std::nullopt : std::optional(timeouts_.front().due);
}

}  // namespace parlor::room
