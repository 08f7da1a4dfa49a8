#pragma once

#include "store/database.h"
#include "store/sqlite/overflow_log.h"
#include "store/sqlite/write_lock.h"

namespace parlor::store {

/// The lanes on SQLite, which has one writer. The lanes that write take turns on one connection, and each commits many
/// jobs at once. When a service or a handler keeps it for too long, the journal commits to the overflow log instead.
class SqliteDatabase final : public Database {
 public:
  SqliteDatabase(const Location& location, const Schema& schema);
  ~SqliteDatabase() override { SqliteDatabase::stop(); }

  Sql& sql() override { return *writer_; }
  void start() override;
  void stop() override;
  bool takes_writes() const override;
  void submit(Lane lane, Job job) override;

 private:
  void serve_journal(std::vector<Job>& jobs, const std::stop_token& stop);
  void add_writer_thread(JobQueue& queue, std::chrono::milliseconds journal_patience);
  void add_reader_thread();
  void add_handler_reader_thread();
  CommitResult commit_and_unlock(const Work& work, JobQueue& waiting, const std::stop_token& stop);
  bool catch_up(const std::stop_token& stop);

  Location location_;
  std::unique_ptr<Sql> writer_;
  Generation generation_;
  Committer committer_{*writer_, generation_.journal_fence(), health_};
  OverflowLog overflow_{location_.overflow_file(), generation_.writer_fence(0)};
  WriteLock write_lock_;
  JobQueue journal_;
  JobQueue reads_;
  JobQueue services_;
  JobQueue handler_reads_;
  JobQueue handler_writes_;
};

}  // namespace parlor::store
