#include "room/member_addresses.h"

namespace parlor::room {

MemberAddresses::MemberAddresses(SessionSender& sender, const match::RoomState& state, Millis now)
    : sender_(sender), known_(std::make_unique<Known>()) {
  constexpr Millis patience_ms = 1000;
  known_->awaited_until = now + patience_ms;
  for (const match::Member& member : state.data().members) {
    if (member.online) known_->awaited.insert(member.id);
  }
}

void MemberAddresses::notify(MemberId member, const NoticePtr& notice) const {
  if (!known_) return sender_.notify({member}, notice);
  const auto found = known_->addresses.find(member);
  if (found != known_->addresses.end()) sender_.notify(found->second, notice);
}

std::optional<SessionAddress> MemberAddresses::address_of(MemberId member) const {
  if (!known_) return SessionAddress{member};
  const auto found = known_->addresses.find(member);
  return found == known_->addresses.end() ? std::nullopt : std::optional(found->second);
}

bool MemberAddresses::is_outdated(const SessionAddress& address) const {
  if (!known_) return false;
  const auto found = known_->addresses.find(address.member);
  return found != known_->addresses.end() && found->second.epoch > address.epoch;
}

void MemberAddresses::note(const SessionAddress& address) {
  if (!known_) return;
  known_->addresses[address.member] = address;
  known_->awaited.erase(address.member);
}

void MemberAddresses::forget(MemberId member) {
  if (known_) known_->addresses.erase(member);
}

std::vector<MemberId> MemberAddresses::stranded(const cluster::Map& map) const {
  std::vector<MemberId> members;
  for (const auto& [member, address] : known_->addresses) {
    if (!map.find(address.node)) members.push_back(member);
  }
  return members;
}

std::optional<Millis> MemberAddresses::waits_until(Millis now) const {
  if (!known_ || known_->awaited.empty() || known_->awaited_until <= now) return std::nullopt;
  return known_->awaited_until;
}

}  // namespace parlor::room
