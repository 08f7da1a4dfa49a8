#pragma once

#include "room/room_core.h"

namespace parlor::room {

/// Data that a member relays to others. It never reaches the game or the journal, and waits for neither.
struct Signal {
  static constexpr bool packed = true;
  enum class To { all, others, seat };
  To to = To::all;
  Seat seat = 0;
  Data data;
  bool may_be_lost = false;
};
PARLOR_ENUM(Signal::To, all, others, seat)
PARLOR_FIELDS(Signal, to, seat, data, may_be_lost)

/// Delivers the signal and charges its sender, or tells the sender why not.
void relay(const RoomCore& room, MemberId sender, const Signal& signal);

}  // namespace parlor::room
