#pragma once

#include "room/room_core.h"

namespace parlor::room {

/// Passes a member's words on, and charges it for that. They cannot change the room's state, and are not stored.
Verdict chat(const RoomCore& room, const replication::Replicator& replicator, const SessionAddress& from,
             const std::string& text);

}  // namespace parlor::room
