#include "services/handlers/schedule.h"

#include <fmt/core.h>

#include "base/text.h"
#include "services/settings.h"

namespace parlor::services::handlers {

Schedule::Schedule(const JobSchedule& given) : every_ms_(given.every_ms) {
  constexpr Millis shortest_interval_ms = 100;
  constexpr std::size_t max_line_bytes = 255;
  if (given.cron.empty() == (given.every_ms == 0)) throw BadValue("expected either cron or every_ms");
  if (given.cron.empty()) {
    if (every_ms_ < shortest_interval_ms || every_ms_ > 366 * day_ms)
      throw BadValue("every_ms: expected 100 up to a year");
    text_ = fmt::format("every {} ms", every_ms_);
    return;
  }
  try {
    if (given.cron.size() > max_line_bytes) throw BadValue("a line is at most 255 bytes");
    cron_.emplace(given.cron);
  } catch (const BadValue& error) {
    throw BadValue(fmt::format("cron {}: {}", quote(given.cron), error.what()));
  }
  text_ = given.cron;
}

Millis Schedule::next(Millis due, Millis now) const {
  if (cron_) return cron_->next_after(now);
  return due + every_ms_ > now ? due + every_ms_ : now + every_ms_;
}

}  // namespace parlor::services::handlers
