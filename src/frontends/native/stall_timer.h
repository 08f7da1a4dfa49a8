#pragma once

#include <algorithm>

#include "parlor/game.h"

namespace parlor::native {

/// Notices that ticks or frames do not arrive although other datagrams do, as on a network that drops the large ones.
/// They then keep to the link for a while, and for twice as long after each further stall.
class StallTimer {
 public:
  void note_sent(Millis now) { waiting_since_ = waiting_since_.value_or(now); }
  /// Call it when the client has got further, or has no more to wait for.
  void reset() { waiting_since_.reset(); }

  bool is_stalled(Millis now) {
    constexpr Millis max_wait_ms = 500;
    constexpr Millis max_pause_ms = 32'000;
    if (waiting_since_ && now - *waiting_since_ > max_wait_ms) {
      reset();
      pause_ms_ = std::min(2 * pause_ms_, max_pause_ms);
      paused_until_ = now + pause_ms_;
    }
    return now < paused_until_;
  }

 private:
  std::optional<Millis> waiting_since_;
  Millis pause_ms_ = 1000;
  Millis paused_until_ = 0;
};

}  // namespace parlor::native
