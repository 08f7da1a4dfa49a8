#include "frontends/admin/failures.h"

namespace parlor::admin {
namespace {

Failures count_failures(store::Sql& sql, const std::vector<std::string>& jobs) {
  // With the kinds and a due time, the index leaves out the stays that are open, which are many.
  const std::optional<std::int64_t> tasks = sql.number(
      "SELECT COUNT(*) FROM parlor_tasks WHERE kind IN ('exit', 'result', 'reply', 'request') AND due_at >= 0 "
      "AND attempts > 0");
  const auto has_failed = [](const services::handlers::JobState& job) { return job.attempts > 0; };
  return {tasks.value_or(0), std::ranges::count_if(find_jobs(sql, jobs), has_failed)};
}

}  // namespace

std::vector<std::string> job_names(const LoopParts& parts) {
  std::vector<std::string> names;
  for (const auto& [name, job] : parts.handlers.directory(parts.context).jobs()) names.push_back(name);
  return names;
}

std::vector<services::handlers::JobState> find_jobs(store::Sql& sql, const std::vector<std::string>& names) {
  std::vector<services::handlers::JobState> jobs;
  for (const std::string& name : names) {
    if (const auto job = services::handlers::find_job(sql, name)) jobs.push_back(*job);
  }
  return jobs;
}

void FailureCounter::count(const LoopParts& parts, const std::function<void(Failures)>& then) {
  constexpr Millis patience_ms = 200;
  net::Loop& loop = parts.context.loop;
  if (!begin(loop.now())) return then(last());

  const net::Loop::Task go_on = with_patience(loop, patience_ms, [this, then] { then(last()); });
  const auto read = [jobs = job_names(parts)](store::Sql& sql) { return count_failures(sql, jobs); };
  parts.db().run(store::Lane::read, read, [this, &loop, go_on](const std::optional<Failures>& counted) {
    end(counted, loop.now());
    go_on();
  });
}

bool FailureCounter::begin(Millis now) {
  constexpr Millis recent_ms = 1000;
  const std::scoped_lock lock(mutex_);
  if (is_counting_ || (ended_at_ && now - *ended_at_ < recent_ms)) return false;
  is_counting_ = true;
  return true;
}

void FailureCounter::end(const std::optional<Failures>& counted, Millis now) {
  const std::scoped_lock lock(mutex_);
  if (counted) last_ = *counted;
  is_counting_ = false;
  ended_at_ = now;
}

Failures FailureCounter::last() {
  const std::scoped_lock lock(mutex_);
  return last_;
}

}  // namespace parlor::admin
