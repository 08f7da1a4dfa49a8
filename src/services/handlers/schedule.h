#pragma once

#include "base/cron.h"
#include "parlor/routes.h"

namespace parlor::services::handlers {

/// When a job is due.
class Schedule {
 public:
  /// Throws BadValue.
  explicit Schedule(const JobSchedule& given);

  /// It is the same for the same schedule, and fit to be shown.
  const std::string& text() const { return text_; }
  /// Returns when a job that was due at `due`, and has run at `now`, is due again. Times that it has missed are
  /// skipped.
  Millis next(Millis due, Millis now) const;

 private:
  std::optional<Cron> cron_;
  Millis every_ms_;
  std::string text_;
};

}  // namespace parlor::services::handlers
