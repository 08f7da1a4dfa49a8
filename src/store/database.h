#pragma once

#include <thread>

#include "store/committer.h"
#include "store/connect.h"
#include "store/job_queue.h"
#include "store/schema.h"

namespace parlor::store {

/// The real backend: the connections to a database, and the threads of its lanes.
class Database : public Backend {
 public:
  /// Claims the database and migrates it, unless it is for a node that has joined a cluster. Throws SqlError.
  static std::unique_ptr<Database> open(const Location& location, const Schema& schema,
                                        std::optional<std::int64_t> node = {});
  virtual ~Database() = default;

  /// Returns a connection for recovery, before start().
  virtual Sql& sql() = 0;
  virtual void start() = 0;
  /// Jobs that have not begun are dropped without their `done`.
  virtual void stop() { threads_.clear(); }

  /// Any thread may ask this. It is false from a failed commit until the next one succeeds, and on a full disk.
  virtual bool takes_writes() const { return !health_.is_failing(); }

 protected:
  using Serve = std::function<void(std::vector<Job>& jobs, const std::stop_token& stop)>;

  /// Starts a thread that serves up to `limit` jobs at a time. While none come, it calls `serve` with none now and
  /// then, so that a writer can find out that the database is back.
  void add_thread(JobQueue& queue, std::size_t limit, Serve serve);

  /// Commits, and waits out any doubt. Returns `in_doubt` only if a stop is requested first.
  static CommitResult commit(Committer& committer, const Work& work, Access access, JobQueue& waiting,
                             const std::stop_token& stop);
  static void finish(std::span<const Job> jobs, CommitResult result);
  static void read(Sql& sql, const Job& job, JobQueue& waiting);

  WriteHealth health_;

 private:
  std::vector<std::jthread> threads_;
};

// A lone server takes its database in these two steps. They throw SqlError.
void claim_for_lone_server(Sql& sql, const Location& location);
void migrate_for_lone_server(Sql& sql, const Schema& schema);

}  // namespace parlor::store
