#pragma once

#include "parlor/game.h"

namespace parlor::net {

/// Slows a channel down while it loses many datagrams. A radio loses a few at any rate, so a low loss changes nothing.
class BackOff {
 public:
  /// The peer has got `received` of the datagrams up to the number `newest`.
  void note_report(std::int64_t newest, std::int64_t received);
  /// Measures anew from this report on.
  void restart(std::int64_t newest, std::int64_t received);

  /// Call it for each datagram that could be sent, with the time since the last one.
  bool allows_send(Millis idle_ms);

 private:
  std::int64_t newest_ = 0;
  std::int64_t received_ = 0;
  int divisor_ = 1;  // One datagram in this many is sent.
  int skipped_ = 0;
};

}  // namespace parlor::net
