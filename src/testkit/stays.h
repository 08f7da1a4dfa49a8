#pragma once

#include <map>

#include "match/room_state.h"
#include "testkit/seat_hooks.h"

namespace parlor::testkit {

/// Calls the hooks of one playout's room at the moments when a server would.
class Stays {
 public:
  Stays(const match::RoomState& state, SeatHooks& hooks) : state_(state), hooks_(hooks) {}

  /// If the input takes a seat, this gives it a stay, and the room must then accept it. Returns false if on_enter
  /// refuses.
  bool admit(match::Input& input);
  /// Call it after each input that was applied.
  void follow(const match::Effects& effects);
  /// Lets a player enter who then does not get the seat after all.
  void turn_away(const Player& who);
  /// Ends the stays that are left, as a room does that is closed or lost.
  void end_all(const std::string& reason);

 private:
  struct Occupant {
    Player who;
    Seat seat = 0;
  };

  std::optional<match::Stay> begin(const Player& who, Seat seat);
  void end(std::int64_t id, const std::string& reason, const Data& data);
  void audit();

  const match::RoomState& state_;
  SeatHooks& hooks_;
  std::map<std::int64_t, Occupant> open_;
  std::int64_t last_id_ = 0;
};

}  // namespace parlor::testkit
