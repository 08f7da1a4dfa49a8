#pragma once

#include "store/database.h"

namespace parlor::store {

/// The lanes on a database server. Each thread has a connection of its own, so the lanes share only row locks, and
/// unrelated players' transactions run side by side.
class MysqlDatabase final : public Database {
 public:
  MysqlDatabase(const Location& location, const Schema& schema, std::optional<std::int64_t> node);
  ~MysqlDatabase() override { Database::stop(); }

  Sql& sql() override { return *journal_sql_; }
  void start() override;
  void submit(Lane lane, Job job) override;

 private:
  std::shared_ptr<Sql> connect() const;
  void add_writer_thread(JobQueue& queue, std::size_t limit, Sql& sql, Fence fence, Access access);
  void keep_claim();
  void add_reader_thread(JobQueue& queue);
  void add_lease_thread();

  std::string url_;
  Generation generation_;
  std::shared_ptr<Sql> journal_sql_;
  std::chrono::steady_clock::time_point claim_kept_at_ = std::chrono::steady_clock::now();
  std::vector<std::shared_ptr<Sql>> writers_;
  JobQueue journal_;
  JobQueue reads_;
  JobQueue services_;
  JobQueue handler_reads_;
  JobQueue handler_writes_;
  JobQueue leases_;
};

}  // namespace parlor::store
