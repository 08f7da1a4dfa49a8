#pragma once

#include <boost/container/flat_map.hpp>

#include "match/room_state.h"
#include "room/settings.h"

namespace parlor::room {

/// A host often sends the invitation from another app, which on a phone drops the link.
inline constexpr int host_hold_factor = 15;

/// The members who have no link right now, and how long each one's place is held. The state learns of this through
/// inputs, which can fail to be stored. So those inputs are not queued, but worked out from how the state differs from
/// this list.
class Absences {
 public:
  explicit Absences(const RoomSettings& settings) : settings_(settings) {}

  /// The state need not have the member, because the input that removed it may yet be undone.
  void add(const match::RoomState& state, MemberId member, Millis now, bool by_restart = false);
  void remove(MemberId member);

  /// Call it when the state's members have changed.
  void review() { next_review_ = 0; }

  /// Returns the next input that the state needs. The caller fills in its time.
  std::optional<match::Input> next_input(const match::RoomState& state, Millis now);

  /// It is valid once next_input() has returned nothing.
  std::optional<Millis> next_expiry() const { return next_review_; }

  /// Returns until when a match should wait for the players whose links the server itself has ended, if it should.
  std::optional<Millis> restart_wait(Millis now) const;

 private:
  struct Hold {
    Millis until;
    bool by_restart = false;
    Millis awaited_until = 0;
  };

  const RoomSettings& settings_;
  boost::container::flat_map<MemberId, Hold> holds_;  // A member who has left stays here until that is stored.
  std::optional<Millis> next_review_;
  Millis awaited_until_ = 0;  // This is the latest time that any hold has had.
};

}  // namespace parlor::room
