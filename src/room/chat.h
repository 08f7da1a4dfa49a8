#pragma once

#include "room/room_core.h"

namespace parlor::room {

/// Sends a member's line to the room, and charges the member for that. Chat cannot change the room's state, and is not
/// stored.
Verdict chat(const RoomCore& room, const replication::Replicator& replicator, const SessionAddress& from,
             const std::string& text);

}  // namespace parlor::room
