#pragma once

#include <algorithm>
#include <forward_list>

#include "match/input.h"

namespace parlor::room {

/// A game that fails costs its loop far more than one that refuses. So a member who has found an input that makes it
/// fail can send that ten times, and then once a second.
class FailureLimit {
 public:
  void blame(MemberId member, Millis now) {
    std::erase_if(debts_, [now](const Debt& debt) { return debt.paid_at <= now; });
    const auto known = std::ranges::find(debts_, member, &Debt::member);
    (known == debts_.end() ? debts_.emplace_front(Debt{member, now}) : *known).paid_at += cost_ms;
  }

  Verdict check(MemberId member, Millis now) const {
    const auto known = std::ranges::find(debts_, member, &Debt::member);
    if (known == debts_.end() || known->paid_at - now <= credit_ms) return {};
    return Refusal{"throttled", "too many of your inputs have made the game fail; wait a second"};
  }

 private:
  static constexpr Millis cost_ms = 1000;
  static constexpr Millis credit_ms = 9 * cost_ms;

  struct Debt {
    MemberId member;
    Millis paid_at;
  };
  std::forward_list<Debt> debts_;  // every room has one, and it is nearly always empty
};

}  // namespace parlor::room
