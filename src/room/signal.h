#pragma once

#include "match/room_state.h"
#include "room/member_addresses.h"

namespace parlor::room {

/// Data that a member passes to others. It never reaches the game or the journal, and waits for neither.
struct Signal {
  static constexpr bool packed = true;
  enum class To { all, others, seat };
  To to = To::all;
  Seat seat = 0;
  Data data;
};
PARLOR_ENUM(Signal::To, all, others, seat)
PARLOR_FIELDS(Signal, to, seat, data)

/// Delivers the signal, or tells its sender why not. Returns how many copies the sender pays for.
std::size_t relay(const match::RoomState& state, MemberId sender, const Signal& signal,
                  const MemberAddresses& addresses);

}  // namespace parlor::room
