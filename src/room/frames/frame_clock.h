#pragma once

#include "room/pacing/tick_clock.h"

namespace parlor::room {

/// Decides when a room's next frame is due. Its steps are counted from the loop's time 0. So all the rooms of one rate
/// have their frames in the same iteration of the loop, and share one commit.
class FrameClock {
 public:
  FrameClock(TickLag& lag, int rate) : lag_(lag), rate_(rate) {}

  bool running() const { return step_.has_value(); }
  void start(Millis now) { step_ = now * rate_ / 1000 + 1; }
  void stop() { step_.reset(); }

  /// The clock must be running.
  Millis due() const { return *step_ * 1000 / rate_; }

  /// Call it for each frame. Frames that are far behind are not made up for, so the match slows down instead.
  void count_frame(Millis now) {
    constexpr Millis max_catch_up_ms = 100;
    const Millis late = now - due();
    lag_.lateness.add(static_cast<double>(late));
    ++*step_;
    if (late <= max_catch_up_ms) return;
    lag_.add(late - max_catch_up_ms, now);
    start(now);
  }

 private:
  TickLag& lag_;
  int rate_;
  std::optional<std::int64_t> step_;
};

}  // namespace parlor::room
