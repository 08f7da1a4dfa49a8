#pragma once

#include "base/histogram.h"
#include "net/loop.h"
#include "store/backend.h"

namespace parlor::store {

/// How a loop's batches of writes have fared.
struct Commits {
  Histogram time;  // from leaving the loop to being stored
  std::int64_t failures = 0;
};

/// One loop's access to the database. `work` runs on another thread, so it must own what it uses; `done` comes back on
/// the loop. The writes of a turn leave together, ahead of whatever that turn hands to other loops.
class DbClient {
 public:
  DbClient(net::Loop& loop, Backend& backend) : loop_(loop), backend_(backend) {}

  void write(Work work, Done done = {});
  /// For a write that nobody waits for. It may be held for 10 ms, so that many share the cost of a commit.
  void write_unhurried(Work work, Done done);
  void read(Work work, Done done);

  using Metered = std::function<void(bool succeeded, const net::Cost& cost)>;
  /// The same for a client, who is to be charged for the work.
  void write_metered(Work work, Metered done);
  void read_metered(Work work, Metered done);
  Backend& backend() const { return backend_; }
  const Commits& commits() const { return commits_; }

  /// Calls `then` once no write is under way.
  void when_idle(net::Loop::Task then);

 private:
  void submit_this_iteration();
  void submit();
  void finish(const std::vector<Job>& jobs, bool succeeded);

  net::Loop& loop_;
  Backend& backend_;
  std::vector<Job> collected_;
  bool submits_this_iteration_ = false;
  net::Timer patience_{[this] { submit_this_iteration(); }};
  std::size_t unfinished_ = 0;
  net::Loop::Task when_idle_;
  Commits commits_;
};

inline Refusal unavailable() { return {"unavailable", "the database is not answering; nothing was changed"}; }

}  // namespace parlor::store
