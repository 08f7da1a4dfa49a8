// What a load test counts.
#pragma once

#include <chrono>
#include <map>

#include "parlor/game.h"

namespace parlor::loadtest {

using Clock = std::chrono::steady_clock;

/// Durations, each rounded up by at most 1%, so that its size does not grow with their number.
class Histogram {
 public:
  void add(Clock::duration duration);

  std::int64_t count() const { return count_; }
  /// The least that is no shorter than `share` of them: 0.99 gives the p99.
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

struct Tally {
  void time(Measure measure, Clock::duration duration);
  void refused(const Refusal& refusal);
  void failed(const Refusal& error);
  std::int64_t error_count() const;

  bool measuring = false;  // joins and errors count at any time
  Timings timings;
  Timings recent;  // since the last line of progress
  IncidentsByCode refusals;
  IncidentsByCode errors;
  std::int64_t matches = 0;
  int seated = 0;
};

}  // namespace parlor::loadtest
