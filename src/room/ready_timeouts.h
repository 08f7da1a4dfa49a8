#pragma once

#include <vector>

#include "match/room_state.h"

namespace parlor::room {

/// The players who keep strangers waiting by not saying ready, and when each loses its seat for that. The time runs on
/// if the others give up, or an idle player would hold up every newcomer in turn.
class ReadyTimeouts {
 public:
  /// Updates the timeouts, and returns the input for one that is due. The caller fills in its time.
  std::optional<match::Input> next_input(const match::RoomState& state, Millis now, Millis timeout_ms);
  std::optional<Millis> next_due() const;

 private:
  struct Timeout {
    MemberId member;
    Millis due;
  };

  std::vector<Timeout> timeouts_;  // The earliest comes first.
};

}  // namespace parlor::room
