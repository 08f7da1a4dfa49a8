#pragma once

#include "replication/replicator.h"
#include "room/member_addresses.h"

namespace parlor::room {

/// Passes a member's words on. Like a signal, they cannot change the state and are not stored.
/// It adds what it sends to `cost`.
Verdict chat(const match::RoomState& state, const replication::Replicator& replicator, MemberId speaker,
             const std::string& text, const MemberAddresses& addresses, net::Cost& cost);

}  // namespace parlor::room
