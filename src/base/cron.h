#pragma once

#include <bitset>
#include <string_view>

#include "parlor/game.h"

namespace parlor {

/// The times that a cron line names, in UTC.
class Cron {
 public:
  /// Reads "minute hour day month weekday", or a word such as "@daily". Throws BadValue, also for a line that names no
  /// day that exists.
  explicit Cron(std::string_view line);

  /// Returns the first such time after this one. Both count from 1970.
  Millis next_after(Millis time) const;

 private:
  using Values = std::bitset<60>;

  std::optional<Millis> find_after(Millis time) const;

  Values minutes_;
  Values hours_;
  Values days_;
  Values months_;
  Values weekdays_;
  bool takes_either_day_ = false;  // Both the day and the weekday are given, and then one of them is enough.
};

}  // namespace parlor
