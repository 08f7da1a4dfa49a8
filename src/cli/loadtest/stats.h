// What a load test counts.
#pragma once

#include <chrono>
#include <map>

#include "parlor/game.h"

namespace parlor::loadtest {

using Clock = std::chrono::steady_clock;

/// Each duration is rounded up by at most 1%, so that the histogram's size does not grow with their number.
class Histogram {
 public:
  void add(Clock::duration duration);

  std::int64_t count() const { return count_; }
  /// Returns the shortest duration that is at least as long as `share` of them. So 0.99 gives the p99.
  double quantile_ms(double share) const;

 private:
  std::vector<std::int64_t> buckets_;
  std::int64_t count_ = 0;
};

enum class Measure { join, command, refusal, signal, tick_gap };
PARLOR_ENUM(Measure, join, command, refusal, signal, tick_gap)

using Timings = std::map<Measure, Histogram>;

struct Incidents {
  std::int64_t count = 0;
  std::string first_message;
};
using IncidentsByCode = std::map<std::string, Incidents>;

struct Stats {
  void time(Measure measure, Clock::duration duration);
  void refused(const Refusal& refusal);
  void failed(const Refusal& error);
  std::int64_t error_count() const;

  bool measuring = false;  // Joins and errors are counted even while this is false.
  Timings timings;
  Timings recent;  // These are the timings since the last line of progress.
  IncidentsByCode refusals;
  IncidentsByCode errors;
  std::int64_t matches = 0;
  int seated = 0;
};

}  // namespace parlor::loadtest
