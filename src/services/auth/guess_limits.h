#pragma once

#include "base/throttle.h"

namespace parlor::services::auth {

/// Keeps the guessing of a password slow, without letting a guesser lock its owner out. All loops share it.
///
/// An account has one allowance for all who try it. Past that, an address that has hardly been wrong about the account
/// still gets a try from a reserve, which it takes hundreds of addresses to use up.
class GuessLimits {
 public:
  struct Try {
    std::string account;
    std::string address;
    bool is_early = false;  // This is one of the address's first tries for the account.
    bool from_reserve = false;
  };

  /// Returns nothing if the try has to be refused.
  std::optional<Try> begin(const std::string& account, const std::string& address, Millis now) {
    Try attempt{account, address};
    attempt.is_early = early_tries_.charge(key_of(attempt), now);
    if (by_account_.charge(account, now)) return attempt;
    attempt.from_reserve = true;
    if (attempt.is_early && reserve_.charge(account, now)) return attempt;
    if (attempt.is_early) early_tries_.refund(key_of(attempt));
    return std::nullopt;
  }

  /// Call it for a password that was right, or was never compared.
  void refund(const Try& attempt) {
    Throttle& charged = attempt.from_reserve ? reserve_ : by_account_;
    charged.refund(attempt.account);
    if (attempt.is_early) early_tries_.refund(key_of(attempt));
  }

 private:
  static std::string key_of(const Try& attempt) { return attempt.account + ' ' + attempt.address; }

  Throttle by_account_{{.burst = 10, .interval = 60'000}};
  Throttle early_tries_{{.burst = 2, .interval = 3'600'000}};
  Throttle reserve_{{.burst = 40, .interval = 15'000}};
};

}  // namespace parlor::services::auth
