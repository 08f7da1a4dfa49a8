#pragma once

#include "services/handlers/handlers.h"

namespace parlor::services::handlers {

/// What the database knows of a job.
struct JobState {
  std::string job;
  std::string schedule;
  Millis due_at = 0;
  std::int64_t attempts = 0;  // So many runs in a row have failed.
  std::string error{};
};
PARLOR_FIELDS(JobState, job, schedule, due_at, attempts, error)

std::optional<JobState> find_job(store::Sql& sql, const std::string& name);

/// Runs an author's jobs, on the first loop of every node. A job's next time is stored in the transaction of its run,
/// so the first node to come runs it, and the others find that it is no longer due.
class Jobs {
 public:
  explicit Jobs(Registry& registry);

 private:
  void follow_directory(LoopContext& context);
  void check(LoopContext& context, const std::string& name);

  struct Waiting {
    std::optional<net::TaskTimer> timer;
    bool is_running = false;
    bool is_new = false;  // The database has not seen its schedule since the start or the last reload.
  };

  Handlers& handlers_;
  std::map<std::string, Waiting> jobs_;  // A job that a reload has removed stays here, with no timer running.
};

}  // namespace parlor::services::handlers
