#pragma once

#include "journal/pending_writes.h"
#include "room/absences.h"
#include "room/failure_limit.h"
#include "room/member_addresses.h"
#include "room/room_context.h"

namespace parlor::room {

/// The parts of a running room that it shares with its pacer.
struct RoomCore {
  RoomContext& context;
  match::RoomState state;
  journal::PendingWrites writes;
  MemberAddresses addresses;
  Absences absences;
  net::Timer timer;  // When it is due, the room looks for work.
  FailureLimit failures{};
  net::ClientKey client = 0;  // The bots' work counts against the last player who has asked for anything.

  const match::RoomData& data() const { return state.data(); }
  Millis now() const { return context.loop.now(); }
  void notify(MemberId member, const NoticePtr& notice) const { context.sender.notify(addresses.of(member), notice); }
  void wake() { timer.start(context.loop, 0); }
};

}  // namespace parlor::room
