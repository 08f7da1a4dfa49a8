#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "net/loop.h"
#include "room/session_sender.h"

namespace parlor::room {

/// A player does not choose its watchers, so they must not be able to make the player wait.
inline constexpr std::size_t most_watchers_paid_for = 32;

/// What the rooms of one loop have done for each member. Small costs are added up first, so that honest play sends
/// its session few messages.
class CostReporter {
 public:
  CostReporter(net::Loop& loop, SessionSender& sender) : loop_(loop), sender_(sender) {}

  void add(const SessionAddress& payer, const net::Cost& cost) {
    constexpr net::Cost large{.cpu_ns = 200'000, .sent_bytes = 16 << 10, .stored_bytes = 1 << 10};
    constexpr Millis interval_ms = 1000;
    Charge& charge = unsent_[payer.member];
    charge.payer = payer;
    charge.cost += cost;
    const net::Cost& sum = charge.cost;
    if (sum.cpu_ns >= large.cpu_ns || sum.sent_bytes >= large.sent_bytes || sum.stored_bytes >= large.stored_bytes)
      sender_.charge(payer, std::exchange(charge.cost, {}));
    if (!timer_.running()) timer_.start(loop_, interval_ms);
  }

 private:
  struct Charge {
    SessionAddress payer;
    net::Cost cost;
  };

  void send_all() {
    for (const auto& [member, charge] : std::exchange(unsent_, {})) sender_.charge(charge.payer, charge.cost);
  }

  net::Loop& loop_;
  SessionSender& sender_;
  boost::unordered_flat_map<MemberId, Charge> unsent_;
  net::Timer timer_{[this] { send_all(); }};
};

}  // namespace parlor::room
