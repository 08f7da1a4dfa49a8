// Answers a member who catches up with a match, from the database. The room may be gone before the answer is sent.
#pragma once

#include "room/frames/requests.h"
#include "room/room_context.h"

namespace parlor::room {

/// What one member may read.
struct ReadableFrames {
  std::string match;
  std::int64_t last = 0;
};

void send_frames(RoomContext& context, const SessionAddress& to, ReadableFrames readable, const FramesArgs& args);
void send_snapshot(RoomContext& context, const SessionAddress& to, ReadableFrames readable, const SnapshotArgs& args);

}  // namespace parlor::room
