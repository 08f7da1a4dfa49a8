#pragma once

#include <forward_list>

#include "room/room_core.h"

namespace parlor::room {

/// The requests for a seat that wait for their hooks. Their seats are reserved meanwhile, so that nobody pays for a
/// seat that another then takes, and the room goes on with its other inputs.
///
/// A reservation is not stored. If the server dies, the stays that it has begun are ended by whoever finds them.
class Reservations {
 public:
  struct Request {
    journal::Caller caller;
    match::Action action;
    cluster::Revision revision = 0;
  };

  bool empty() const { return reservations_.empty(); }
  int seat_count() const;
  /// A group from the queue needs the room to itself.
  bool are_for_group() const;
  bool has_request_from_before(cluster::Revision revision) const;

  /// Returns whether the action would take a seat that has to be reserved first. The state must have allowed it.
  bool are_needed_for(const RoomCore& room, const match::Action& action) const;
  /// Reserves the seats and starts their hooks, or else answers the caller. The room is woken when they have ended.
  void add(RoomCore& room, Request request);

  /// Answers the requests that a hook has refused, and returns one whose hooks have all agreed. Its action has its
  /// seats and their stays. If its caller is then refused, those are given back.
  std::optional<Request> take_ready(const RoomCore& room);

  /// Gives all stays back, once their hooks have ended. Without a refusal, the callers are not answered.
  void cancel_all(const Verdict& refusal);

 private:
  struct Reservation;

  OrRefusal<Seat> choose_seat(const match::RoomState& state, std::optional<Seat> wanted) const;
  OrRefusal<std::vector<Entrant>> seat_entrants(const match::RoomState& state, Request& request) const;

  std::forward_list<std::shared_ptr<Reservation>> reservations_;
};

}  // namespace parlor::room
