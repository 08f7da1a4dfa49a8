#include "room/pacing/pacer.h"

#include "room/frames/frame_pacer.h"
#include "room/pacing/tick_pacer.h"
#include "room/pacing/turn_pacer.h"

namespace parlor::room {

std::unique_ptr<Pacer> Pacer::make(RoomCore& room) {
  if (room.state.info().frame_sync) return std::make_unique<FramePacer>(room);
  if (room.state.info().tick_rate > 0) return std::make_unique<TickPacer>(room);
  return std::make_unique<TurnPacer>(room);
}

void Pacer::share_tick_bytes() {
  const std::int64_t bytes = room_.writes.take_tick_bytes();
  if (bytes == 0) return;
  const int people = room_.data().people_seated();
  for (const match::Member& member : room_.data().members) {
    if (member.seat) room_.context.costs.add(room_.addresses.of(member.id), {.tick_bytes = bytes / people});
  }
}

}  // namespace parlor::room
