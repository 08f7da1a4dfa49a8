#include "room/member_addresses.h"

namespace parlor::room {

MemberAddresses::Known& MemberAddresses::known() {
  if (!known_) known_ = std::make_unique<Known>();
  return *known_;
}

SessionAddress MemberAddresses::of(MemberId member) const {
  if (!known_) return {member};
  const auto found = known_->addresses.find(member);
  return found == known_->addresses.end() ? SessionAddress{member} : found->second;
}

void MemberAddresses::note(const SessionAddress& address) {
  if (address.node == 0) return;
  known().addresses[address.member] = address;
  known_->awaited.erase(address.member);
}

void MemberAddresses::forget(MemberId member) {
  if (!known_) return;
  known_->addresses.erase(member);
  known_->forms.set(member, PatchForm::plain);
}

const replication::MemberForms& MemberAddresses::forms() const {
  static const replication::MemberForms all_plain;
  return known_ ? known_->forms : all_plain;
}

void MemberAddresses::note_form(const SessionAddress& address) {
  if (known_ || address.form != PatchForm::plain) known().forms.set(address.member, address.form);
}

void MemberAddresses::keep_forms_of(const match::RoomData& data) {
  if (!known_) return;
  const replication::MemberForms before = std::exchange(known_->forms, {});
  for (const match::Member& member : data.members) known_->forms.set(member.id, before.of(member.id));
}

std::vector<MemberId> MemberAddresses::stranded(const cluster::Map& map) const {
  std::vector<MemberId> members;
  if (!known_) return members;
  for (const auto& [member, address] : known_->addresses) {
    if (!map.find(address.node)) members.push_back(member);
  }
  return members;
}

void MemberAddresses::await_reports(const match::RoomData& data, Millis now) {
  constexpr Millis patience_ms = 1000;
  known().awaited_until = now + patience_ms;
  for (const match::Member& member : data.members) {
    if (member.online) known_->awaited.insert(member.id);
  }
}

std::optional<Millis> MemberAddresses::waits_until(Millis now) const {
  if (!known_ || known_->awaited.empty() || known_->awaited_until <= now) return std::nullopt;
  return known_->awaited_until;
}

}  // namespace parlor::room
