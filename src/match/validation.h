// A checksum shows that stored data is as it was written, and not that what wrote it was right. Each of these throws
// BadValue for what a room could not run on, so that such a room is set aside and does not take the server down.
#pragma once

#include "match/room_state.h"

namespace parlor::match {

void validate(const RoomData& data, const Info& info);
/// Of an entry of a journal: what the server sees to when it makes an input, and RoomState::check() takes for granted.
void validate(const Input& input, const RoomState& state);

}  // namespace parlor::match
