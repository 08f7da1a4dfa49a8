#pragma once

#include <mutex>
#include <unordered_map>

#include "parlor/game.h"

namespace parlor {

/// A burst of attempts, and then one in each interval.
struct Rate {
  int burst;
  Millis interval;

  // `paid_off_at` is all that these need to remember of earlier attempts.
  bool allows(Millis paid_off_at, Millis now) const { return paid_off_at - now <= (burst - 1) * interval; }
  void add(Millis& paid_off_at, Millis now) const { paid_off_at = std::max(paid_off_at, now) + interval; }
};

/// Holds each key to a rate. All loops can share one.
///
/// An attempt is paid for before it is tried and refunded if it succeeds, so that guesses sent in parallel count too.
class Throttle {
 public:
  explicit Throttle(Rate rate) : rate_(rate) {}

  bool charge(const std::string& key, Millis now) {
    const std::scoped_lock lock(mutex_);
    if (paid_off_at_.size() >= sweep_at_) {
      std::erase_if(paid_off_at_, [now](const auto& debt) { return debt.second <= now; });
      sweep_at_ = 2 * paid_off_at_.size() + 1024;
    }
    Millis& paid_off_at = paid_off_at_[key];
    if (!rate_.allows(paid_off_at, now)) return false;
    rate_.add(paid_off_at, now);
    return true;
  }

  void refund(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    if (const auto debt = paid_off_at_.find(key); debt != paid_off_at_.end()) debt->second -= rate_.interval;
  }

 private:
  Rate rate_;
  std::mutex mutex_;
  std::unordered_map<std::string, Millis> paid_off_at_;
  std::size_t sweep_at_ = 0;
};

}  // namespace parlor
