#pragma once

#include <boost/container/flat_map.hpp>

#include "match/room_state.h"
#include "room/settings.h"

namespace parlor::room {

/// A host often sends the invitation from another app, which on a phone drops the link.
inline constexpr int seat_holds_for_a_host = 15;

/// Which members have no link right now, and until when each one's place is held. The state learns of this through
/// inputs, which can fail to be stored; so they are not queued, but worked out afresh from how the two differ.
class Absences {
 public:
  explicit Absences(const RoomSettings& settings) : settings_(settings) {}

  /// The member need not be at the state: an input that has taken it away may yet be undone.
  void add(const match::RoomState& state, MemberId member, Millis now, bool by_restart = false);
  void remove(MemberId member);

  /// Call it when the state's members have changed.
  void review() { next_review_ = 0; }

  /// The next input that the state needs. Its time is left to the caller.
  std::optional<match::Input> next_input(const match::RoomState& state, Millis now);

  /// Once next_input() has returned nothing.
  std::optional<Millis> next_expiry() const { return next_review_; }

  /// Until when a match should wait for the players whose links the server itself has ended, if it should.
  std::optional<Millis> restart_wait(Millis now) const;

 private:
  struct Hold {
    Millis until;
    bool by_restart = false;
    Millis awaited_until = 0;
  };

  const RoomSettings& settings_;
  boost::container::flat_map<MemberId, Hold> holds_;  // one who has left stays here until that is stored
  std::optional<Millis> next_review_;
  Millis awaited_until_ = 0;  // the latest that any hold has had
};

}  // namespace parlor::room
