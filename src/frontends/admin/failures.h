#pragma once

#include <mutex>

#include "frontends/admin/operations.h"
#include "services/handlers/jobs.h"

namespace parlor::admin {

std::vector<std::string> job_names(const LoopParts& parts);
/// A job that no node has looked at yet is left out.
std::vector<services::handlers::JobState> find_jobs(store::Sql& sql, const std::vector<std::string>& names);

/// How many tasks and jobs of the whole cluster have failed in their last attempt.
struct Failures {
  std::int64_t tasks = 0;
  std::int64_t jobs = 0;
};

/// Counts them for the status and the metrics, which are needed most when the database is slow. All loops share one.
class FailureCounter {
 public:
  /// `then` gets the last count if that is recent, or if the database does not give a new one soon.
  void count(const LoopParts& parts, const std::function<void(Failures)>& then);

 private:
  /// Returns false if a count is recent or under way. So asking often, which needs no secret, costs no more.
  bool begin(Millis now);
  void end(const std::optional<Failures>& counted, Millis now);
  Failures last();

  std::mutex mutex_;
  Failures last_;
  bool is_counting_ = false;
  std::optional<Millis> ended_at_;
};

}  // namespace parlor::admin
