#pragma once

#include "base/histogram.h"
#include "match/room_state.h"

namespace parlor::room {

/// How late the ticks of one loop's rooms are. It logs, now and then, the time that they have had to give up.
class TickLag {
 public:
  Histogram lateness;  // This counts every tick.

  void add(Millis lost, Millis now);

 private:
  int delays_ = 0;
  Millis longest_ = 0;
  Millis next_report_at_ = 0;
};

/// Decides when a tick game's next input is due. The room's time is the time of its last tick. So when the loop or the
/// database cannot keep up, the game slows down and its step stays the same.
class TickClock {
 public:
  /// A match that is already running waits for its players, until `wait_until` at the latest. `room_number`
  /// counts the loop's rooms that have ticks.
  TickClock(TickLag& tick_lag, Millis wait_until, std::int64_t room_number)
      : lag_(tick_lag), wait_until_(wait_until), room_number_(room_number) {}

  bool running() const { return running_; }
  void start(const match::RoomState& state, Millis now);
  void stop() { running_ = false; }

  /// Returns the loop's time of the next tick, or of the Resume if the clock is not running. Returns nothing while the
  /// journal is too far behind.
  std::optional<Millis> due(const match::RoomState& state, Millis stored_time) const;
  /// Call it for each tick.
  void count_tick(const match::RoomState& state, Millis now);
  /// Returns whether the journal's run of ticks should end with the tick that the state has just taken.
  ///
  /// A commit costs far more than an entry. So a group of rooms end their runs within one step of each other, and share
  /// a commit. The groups take turns, so that a loop with many rooms has no burst of entries.
  bool ends_run(const match::RoomState& state) const;

 private:
  TickLag& lag_;
  Millis wait_until_;
  std::int64_t room_number_;
  Millis origin_ = 0;  // This was the loop's time when the room's time was 0.
  bool running_ = false;
};

}  // namespace parlor::room
