#include "room/absences.h"

#include <algorithm>

namespace parlor::room {

void Absences::add(const match::RoomState& state, MemberId id, Millis now, bool by_restart) {
  const match::Member* member = state.data().find(id);
  const bool plays = member && member->seat;
  Hold hold{now + settings_.seat_hold_ms * (plays && state.awaits_company() ? host_hold_factor : 1), by_restart};
  if (by_restart && plays && member->online && member->policy.can_resume)
    hold.awaited_until = now + settings_.restart_wait_ms;
  holds_.emplace(id, hold);
  awaited_until_ = std::max(awaited_until_, hold.awaited_until);
  review();
}

void Absences::remove(MemberId member) {
  holds_.erase(member);
  review();
}

std::optional<match::Input> Absences::next_input(const match::RoomState& state, Millis now) {
  if (!next_review_ || now < *next_review_) return std::nullopt;
  std::optional<Millis> earliest;
  for (const match::Member& member : state.data().members) {
    const auto hold = holds_.find(member.id);
    const bool absent = hold != holds_.end();
    if (absent && !member.policy.can_resume && hold->second.by_restart)
      return match::Input{0, member.id, match::Leave{std::string(match::Leave::by_restart)}};
    if (absent && (hold->second.until <= now || !member.policy.can_resume))
      return match::Input{0, member.id, match::Leave{"seat_expired"}};
    if (member.online == absent) return match::Input{0, member.id, match::SetOnline{!absent}};
    if (absent) earliest = match::sooner(earliest, hold->second.until);
  }
  next_review_ = earliest;
  return std::nullopt;
}

std::optional<Millis> Absences::restart_wait(Millis now) const {
  if (awaited_until_ <= now) return std::nullopt;
  const auto awaited =
      std::ranges::find_if(holds_, [now](const auto& entry) { return entry.second.awaited_until > now; });
  return awaited == holds_.end() ? std::nullopt : std::optional(awaited->second.awaited_until);
}

}  // namespace parlor::room
