#include "store/db_client.h"

#include <chrono>
#include <utility>

#include "base/log.h"
#include "base/text.h"
#include "store/faults.h"

namespace parlor::store {
namespace {

/// A job that throws is refused alone. Since that is rare, the others run again, and none pays for a savepoint.
void run_or_leave_out(Job& job, Sql& sql) {
  try {
    if (job.work) job.work(sql);
  } catch (const Outage&) {
    throw;
  } catch (const StartOver&) {
    throw;
  } catch (const std::exception& error) {
    log::error("a change cannot be stored, so it is refused: {}", quote_failure(error.what()));
    job.work = nullptr;
    throw StartOver(error.what());
  }
}

}  // namespace

void DbClient::write(Work work, Done done) {
  submit_this_iteration();
  write_unhurried(std::move(work), std::move(done));
}

void DbClient::write_unhurried(Work work, Done done) {
  constexpr Millis patience_ms = 10;
  if (collected_.empty() && !submits_this_iteration_) patience_.start(loop_, patience_ms);
  collected_.push_back({std::move(work), std::move(done)});
  ++unfinished_;
}

void DbClient::submit_this_iteration() {
  patience_.stop();
  if (!std::exchange(submits_this_iteration_, true)) loop_.at_iteration_end([this] { submit(); });
}

void DbClient::submit() {
  submits_this_iteration_ = false;
  const auto jobs = std::make_shared<std::vector<Job>>(std::exchange(collected_, {}));
  backend_.write({
      .work =
          [jobs](Sql& sql) {
            for (Job& job : *jobs) run_or_leave_out(job, sql);
          },
      .done =
          [this, jobs, began = std::chrono::steady_clock::now()](bool succeeded) {
            const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - began;
            loop_.post([this, jobs, succeeded, taken] {
              if (succeeded) {
                commits_.time.add(taken.count());
              } else {
                ++commits_.failures;
              }
              finish(*jobs, succeeded);
            });
          },
  });
}

void DbClient::finish(const std::vector<Job>& jobs, bool succeeded) {
  for (const Job& job : jobs) {
    if (job.done) job.done(succeeded && job.work);
  }
  unfinished_ -= jobs.size();
  if (unfinished_ == 0 && when_idle_) std::exchange(when_idle_, nullptr)();
}

void DbClient::read(Work work, Done done) {
  backend_.read({std::move(work), [this, done = std::move(done)](bool succeeded) {
                   loop_.post([done, succeeded] { done(succeeded); });
                 }});
}

void DbClient::write_metered(Work work, Metered done) {
  const auto cost = std::make_shared<net::Cost>();
  const auto measure = [&loop = loop_, cost, work = std::move(work)](Sql& sql) {
    const net::Nanos began = loop.thread_cpu_time();
    sql.written = {};
    work(sql);
    *cost = sql.written.cost();
    cost->cpu_ns += loop.thread_cpu_time() - began;
  };
  write(measure, [cost, done = std::move(done)](bool stored) { done(stored, *cost); });
}

void DbClient::read_metered(Work work, Metered done) {
  const auto cost = std::make_shared<net::Cost>();
  const auto measure = [&loop = loop_, cost, work = std::move(work)](Sql& sql) {
    const net::Nanos began = loop.thread_cpu_time();
    work(sql);
    cost->cpu_ns = loop.thread_cpu_time() - began;
  };
  read(measure, [cost, done = std::move(done)](bool was_read) { done(was_read, *cost); });
}

void DbClient::when_idle(net::Loop::Task then) {
  if (unfinished_ == 0) {
    then();
  } else {
    when_idle_ = std::move(then);
  }
}

}  // namespace parlor::store
