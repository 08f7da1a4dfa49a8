#pragma once

#include <algorithm>
#include <optional>

#include "parlor/game.h"

namespace parlor::room {

/// A room's time outside ticks. It follows the loop's, but stands still while the server keeps players from moving.
class RoomClock {
 public:
  RoomClock(Millis room_time, Millis now) : origin_(now - room_time) {}

  Millis at(Millis now) const { return paused_at_.value_or(now - origin_); }
  /// Returns the loop's time at that room time, or nothing while the clock is paused.
  std::optional<Millis> when(Millis room_time) const {
    return paused_at_ ? std::nullopt : std::optional(origin_ + room_time);
  }

  bool is_paused() const { return paused_at_.has_value(); }

  void pause(Millis now) {
    if (paused_at_) return;
    paused_at_ = at(now);
    drift_ = tolerated_ms;
  }

  void resume(Millis now) {
    if (!paused_at_) return;
    set(*std::exchange(paused_at_, std::nullopt), now);
    drift_ = tolerated_ms;
  }

  /// A running clock can only be set back.
  void set(Millis room_time, Millis now) {
    if (paused_at_) paused_at_ = room_time;
    const Millis lost = std::max<Millis>(now - origin_ - room_time, 0);
    origin_ += lost;
    drift_ += lost;
  }

  /// Clients count the time by themselves. This returns true once if they have to be told it again, because the clock
  /// has stopped or resumed, or because they are too far ahead.
  bool take_drift() {
    if (drift_ < tolerated_ms) return false;
    drift_ = 0;
    return true;
  }

 private:
  static constexpr Millis tolerated_ms = 100;

  Millis origin_;  // This was the loop's time when the room's time was 0.
  std::optional<Millis> paused_at_;
  Millis drift_ = 0;
};

}  // namespace parlor::room
