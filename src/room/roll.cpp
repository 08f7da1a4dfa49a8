#include "room/roll.h"

namespace parlor::room {

Roll::Roll(Courier& courier, const Table& table, Millis now) : courier_(courier), known_(std::make_unique<Known>()) {
  constexpr Millis patience_ms = 1000;
  known_->awaited_until = now + patience_ms;
  for (const Member& member : table.state().members) {
    if (member.online) known_->awaited.insert(member.id);
  }
}

void Roll::notify(MemberId member, const NoticePtr& notice) const {
  if (!known_) return courier_.notify({member}, notice);
  const auto found = known_->addresses.find(member);
  if (found != known_->addresses.end()) courier_.notify(found->second, notice);
}

std::optional<Address> Roll::address_of(MemberId member) const {
  if (!known_) return Address{member};
  const auto found = known_->addresses.find(member);
  return found == known_->addresses.end() ? std::nullopt : std::optional(found->second);
}

bool Roll::is_outdated(const Address& address) const {
  if (!known_) return false;
  const auto found = known_->addresses.find(address.member);
  return found != known_->addresses.end() && found->second.stint > address.stint;
}

void Roll::note(const Address& address) {
  if (!known_) return;
  known_->addresses[address.member] = address;
  known_->awaited.erase(address.member);
}

void Roll::forget(MemberId member) {
  if (known_) known_->addresses.erase(member);
}

std::vector<MemberId> Roll::stranded(const cluster::Map& map) const {
  std::vector<MemberId> members;
  for (const auto& [member, address] : known_->addresses) {
    if (!map.find(address.node)) members.push_back(member);
  }
  return members;
}

std::optional<Millis> Roll::waits_until(Millis now) const {
  if (!known_ || known_->awaited.empty() || known_->awaited_until <= now) return std::nullopt;
  return known_->awaited_until;
}

}  // namespace parlor::room
