#pragma once

#include <algorithm>
#include <forward_list>

#include "base/throttle.h"
#include "protocol/player.h"

namespace parlor::room {

/// A game that fails costs its loop far more than one that refuses. So a member who has found an input that makes it
/// fail can send that ten times, and then once a second.
class FailureLimit {
 public:
  void blame(MemberId member, Millis now) {
    std::erase_if(debts_, [now](const Debt& debt) { return debt.paid_off_at <= now; });
    const auto known = std::ranges::find(debts_, member, &Debt::member);
    Debt& debt = known == debts_.end() ? debts_.emplace_front(Debt{member, now}) : *known;
    rate.add(debt.paid_off_at, now);
  }

  Verdict check(MemberId member, Millis now) const {
    const auto known = std::ranges::find(debts_, member, &Debt::member);
    if (known == debts_.end() || rate.allows(known->paid_off_at, now)) return {};
    return Refusal{"throttled", "too many of your inputs have made the game fail; wait a second"};
  }

 private:
  static constexpr Rate rate{.burst = 10, .interval = 1000};

  struct Debt {
    MemberId member;
    Millis paid_off_at;
  };

  std::forward_list<Debt> debts_;  // Every room has this list, and it is nearly always empty.
};

}  // namespace parlor::room
