// A checksum shows that stored data is as it was written, but not that its writer was correct. These functions throw
// BadValue for data that a room could not run on, so that such a room is set aside and does not take the server down.
#pragma once

#include "match/room_state.h"

namespace parlor::match {

void validate(const RoomData& data, const Info& info);
/// Checks an entry of a journal. The server guarantees these conditions when it makes an input, so RoomState::check()
/// assumes them.
void validate(const Input& input, const RoomState& state);

}  // namespace parlor::match
