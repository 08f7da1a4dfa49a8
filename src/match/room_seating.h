#pragma once

#include "match/room_state.h"

namespace parlor::match {

/// Returns who the game is to see in a seat. Throws if there is no such seat.
std::optional<SeatedPlayer> seated_player(const RoomState& state, Seat seat);

/// What a game sees of the seats in a call that changes nothing.
class RoomSeating final : public Seating {
 public:
  explicit RoomSeating(const RoomState& state) : state_(state) {}

  int seats() const override { return state_.data().seats; }
  std::optional<SeatedPlayer> player(Seat seat) const override { return seated_player(state_, seat); }

 private:
  const RoomState& state_;
};

}  // namespace parlor::match
