#include "store/db_client.h"

#include <chrono>

#include "base/log.h"
#include "base/text.h"

namespace parlor::store {
namespace {

using SteadyClock = std::chrono::steady_clock;

/// Jobs that go to the backend as one.
struct Batch {
  std::vector<Job> jobs;
  SteadyClock::time_point submitted_at = SteadyClock::now();

  /// A job that throws is left out, and refused alone. That is rare, so the others simply run again, and none has to
  /// pay for a savepoint.
  void run(Sql& sql) {
    for (Job& job : jobs) {
      try {
        if (job.work) job.work(sql);
      } catch (const StartOver&) {
        throw;
      } catch (const Outage&) {
        throw;
      } catch (const std::exception& error) {
        log::error("a change cannot be stored, so it is refused: {}", quote_failure(error.what()));
        job.work = nullptr;
        throw StartOver(error.what());
      }
    }
  }
};

}  // namespace

void DbClient::submit(Lane lane, Job job) {
  loop_.assert_in_loop_thread();
  if (lane == Lane::journal) return write(std::move(job.work), std::move(job.done));
  if (lane == Lane::service || lane == Lane::handler_write) {
    ++unfinished_jobs_;
    std::vector<Job> jobs;
    jobs.push_back(std::move(job));  // A list in braces would copy it.
    return commit(lane, std::move(jobs));
  }
  const auto come_back = [this, done = std::move(job.done)](bool succeeded) {
    loop_.post([done, succeeded] { done(succeeded); });
  };
  backend_.submit(lane, {std::move(job.work), come_back});
}

void DbClient::write(Work work, Done done) {
  flush_this_iteration();
  write_unhurried(std::move(work), std::move(done));
}

void DbClient::write_unhurried(Work work, Done done) {
  constexpr Millis longest_wait_ms = 35;  // This spans one step of a game with the usual tick rate.
  loop_.assert_in_loop_thread();
  if (collected_.empty() && !flushes_this_iteration_) flush_timer_.start(loop_, longest_wait_ms);
  collected_.push_back({std::move(work), std::move(done)});
  ++unfinished_jobs_;
}

void DbClient::after_writes(Done then) {
  if (collected_.empty() && journal_commits_under_way_ == 0) return then(true);
  write([](Sql&) {}, std::move(then));
}

void DbClient::flush_this_iteration() {
  flush_timer_.stop();
  if (std::exchange(flushes_this_iteration_, true)) return;
  loop_.at_iteration_end([this] {
    flushes_this_iteration_ = false;
    ++journal_commits_under_way_;
    // The jobs are moved out, so that the list keeps its capacity.
    std::vector<Job> jobs(std::make_move_iterator(collected_.begin()), std::make_move_iterator(collected_.end()));
    collected_.clear();
    commit(Lane::journal, std::move(jobs));
  });
}

void DbClient::commit(Lane lane, std::vector<Job> jobs) {
  const auto batch = std::make_shared<Batch>(Batch{std::move(jobs)});
  const auto finish = [this, lane, batch](bool succeeded, std::chrono::duration<double, std::milli> taken) {
    if (lane == Lane::journal) --journal_commits_under_way_;
    if (succeeded) {
      commits_.time.add(taken.count());
    } else {
      ++commits_.failures;
    }
    for (const Job& job : batch->jobs) {
      if (job.done) job.done(succeeded && job.work);
    }
    unfinished_jobs_ -= batch->jobs.size();
    if (unfinished_jobs_ == 0 && when_idle_) std::exchange(when_idle_, nullptr)();
  };
  const auto come_back = [this, batch, finish](bool succeeded) {
    loop_.post(std::bind_front(finish, succeeded, SteadyClock::now() - batch->submitted_at));
  };
  backend_.submit(lane, {[batch](Sql& sql) { batch->run(sql); }, come_back});
}

void DbClient::when_idle(net::Loop::Task then) {
  if (unfinished_jobs_ == 0) return then();
  when_idle_ = std::move(then);
}

}  // namespace parlor::store
