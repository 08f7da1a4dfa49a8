#pragma once

#include <memory>

#include "base/histogram.h"
#include "net/loop.h"
#include "store/backend.h"

namespace parlor::store {

/// How a loop's commits have fared.
struct Commits {
  Histogram time;  // This runs from leaving the loop to being stored.
  std::int64_t failures = 0;
};

/// One loop's access to the database. Work runs on another thread, so it must own what it uses, and it may run more
/// than once. The callbacks come back on the loop.
class DbClient {
 public:
  DbClient(net::Loop& loop, Backend& backend) : loop_(loop), backend_(backend) {}

  /// Runs `work` in a transaction of that lane. `then` gets what it returned, or nothing if the transaction failed.
  /// For work that returns nothing, `then` gets whether it succeeded.
  template <class Function, class Then>
  void run(Lane lane, Function work, Then then) {
    using Result = std::invoke_result_t<Function&, Sql&>;
    if constexpr (std::is_void_v<Result>) {
      submit(lane, {std::move(work), std::move(then)});
    } else {
      const auto result = std::make_shared<std::optional<Result>>();
      auto keep_result = [result, work = std::move(work)](Sql& sql) { result->emplace(work(sql)); };
      auto pass_result = [result, then = std::move(then)](bool succeeded) {
        if (!succeeded) result->reset();
        then(std::move(*result));
      };
      submit(lane, {std::move(keep_result), std::move(pass_result)});
    }
  }

  /// Writes in the journal's lane. The writes of one iteration of the loop leave together, ahead of whatever that
  /// iteration hands to other loops.
  void write(Work work, Done done = {});
  /// Does the same for a write that nobody waits for. It may be held for 35 ms, so that many share the cost of a
  /// commit.
  void write_unhurried(Work work, Done done);
  /// Calls `then` once this loop's earlier writes in the journal's lane have ended. It hears false if that is unknown.
  void after_writes(Done then);

  /// Calls `then` once no lane is writing for this loop.
  void when_idle(net::Loop::Task then);

  Backend& backend() const { return backend_; }
  const Commits& commits() const { return commits_; }

 private:
  void submit(Lane lane, Job job);
  void flush_this_iteration();
  void commit(Lane lane, std::vector<Job> jobs);

  net::Loop& loop_;
  Backend& backend_;
  std::vector<Job> collected_;
  bool flushes_this_iteration_ = false;
  net::Timer flush_timer_{[this] { flush_this_iteration(); }};
  std::size_t journal_commits_under_way_ = 0;
  std::size_t unfinished_jobs_ = 0;
  net::Loop::Task when_idle_;
  Commits commits_;
};

/// Runs `work`, and returns what it has cost in processor time and in rows written.
template <class Function>
net::Cost measure(const net::Loop& loop, Sql& sql, Function work) {
  const net::Nanos began = loop.thread_cpu_time();
  sql.written = {};
  work();
  net::Cost cost = sql.written.cost();
  cost.cpu_ns += loop.thread_cpu_time() - began;
  return cost;
}

inline Refusal unavailable() { return {"unavailable", "the database is not answering; nothing was changed"}; }

}  // namespace parlor::store
