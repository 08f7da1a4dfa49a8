#pragma once

#include "replication/sent_views.h"

namespace parlor::replication {

/// What one member's cumulative tick has to be made of, and how it may travel.
struct CumulativeTick {
  std::span<const Node> earlier;  // The client holds one of these game views. They last until end_tick().
  std::uint32_t applied = 0;      // If bit N is set, the client has applied the tick N + 1 before this one.
  bool may_be_lost = false;
  std::int64_t series = 0;

  NoticePtr notice(std::string push) const;
};

/// Keeps track of what the clients with cumulative ticks have acknowledged, and keeps the views that they may still
/// hold. It keeps nothing while a room has no such member.
///
/// Only ticks matter here. After a `patch` or a whole view, a client holds the view from which the next tick starts.
class CumulativeTicks {
 public:
  // A tick may not be lost if its client has passed one of these limits.
  static constexpr Millis max_silence_ms = 300;
  static constexpr int max_ticks_behind = 32;
  static constexpr std::size_t max_history_bytes = 512 << 10;

  /// The series count up from above this number.
  explicit CumulativeTicks(std::int64_t series);
  ~CumulativeTicks();

  void acknowledge(MemberId member, AppliedTick applied);

  // In each tick, call add() once for each member that is sent it in this form.
  void begin_tick(const match::RoomState& state);
  CumulativeTick add(const match::RoomState& state, MemberId member, Viewer viewer, const ViewChange& change);
  void end_tick(const match::RoomState& state);

 private:
  struct Series;

  std::int64_t number_;
  std::unique_ptr<Series> series_;
};

}  // namespace parlor::replication
