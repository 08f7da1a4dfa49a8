#pragma once

namespace parlor::session {

/// A service's request for a seat, which outlasts the call that made it. It ends when a room's view comes, or when the
/// service ends it. Until then the session cannot move or expire, because a room may yet seat it.
class SeatRequest {
 public:
  virtual ~SeatRequest() = default;

  /// The session calls this at first, and again whenever an earlier message is known to have had no effect.
  virtual void send() = 0;
  /// The session has lost its link. The request must end soon, with or without a seat.
  virtual void on_link_dropped() = 0;
  virtual void on_end() = 0;
};

}  // namespace parlor::session
