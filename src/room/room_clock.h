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
  /// The loop's time at that room time. None while it is paused.
  std::optional<Millis> when(Millis room_time) const {
    return paused_at_ ? std::nullopt : std::optional(origin_ + room_time);
  }

  bool is_paused() const { return paused_at_.has_value(); }

  void pause(Millis now) {
    if (paused_at_) return;
    paused_at_ = at(now);
    untold_ = tolerated_ms;
  }

  void resume(Millis now) {
    if (!paused_at_) return;
    set(*std::exchange(paused_at_, std::nullopt), now);
    untold_ = tolerated_ms;
  }

  /// It can only go back.
  void set(Millis room_time, Millis now) {
    if (paused_at_) paused_at_ = room_time;
    const Millis lost = std::max<Millis>(now - origin_ - room_time, 0);
    origin_ += lost;
    untold_ += lost;
  }

  /// Clients count on by themselves. True, once, when it has stopped or gone on, or when they have got too far ahead.
  bool take_drift() {
    if (untold_ < tolerated_ms) return false;
    untold_ = 0;
    return true;
  }

 private:
  static constexpr Millis tolerated_ms = 100;

  Millis origin_;  // the loop's time when the room's was 0
  std::optional<Millis> paused_at_;
  Millis untold_ = 0;
};

}  // namespace parlor::room
