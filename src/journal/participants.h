#pragma once

#include "journal/outbox.h"
#include "match/room_state.h"

namespace parlor::journal {

/// Returns the people of the match that has just ended, and how each has fared.
std::vector<Participant> participants_of(const match::RoomState& state);

}  // namespace parlor::journal
