#include "room/pacing/pacer.h"

#include "room/pacing/tick_pacer.h"
#include "room/pacing/turn_pacer.h"

namespace parlor::room {

std::unique_ptr<Pacer> Pacer::make(RoomCore& room) {
  if (room.state.info().tick_rate > 0) return std::make_unique<TickPacer>(room);
  return std::make_unique<TurnPacer>(room);
}

}  // namespace parlor::room
