#include "store/mysql/database.h"

#include "base/failure.h"
#include "base/log.h"

namespace parlor::store {
namespace {

constexpr int mysql_reader_threads = 2;
constexpr int service_threads = 4;
constexpr int handler_read_threads = 4;
constexpr int handler_write_threads = 8;
static_assert(service_threads + handler_write_threads <= max_writers);

}  // namespace

MysqlDatabase::MysqlDatabase(const Location& location, const Schema& schema, std::optional<std::int64_t> node)
    : url_(location.url), generation_{node.value_or(0), node.has_value()}, journal_sql_(connect()) {
  if (node) return;
  claim_for_lone_server(*journal_sql_, location);
  migrate_for_lone_server(*journal_sql_, schema);
  generation_ = begin_lone_generation(*journal_sql_);
  take_ids(generation_.number << id_bits_per_generation);
}

std::shared_ptr<Sql> MysqlDatabase::connect() const {
  return connect_mysql(url_, {.is_lazy = true, .is_in_cluster = generation_.is_in_cluster});
}

void MysqlDatabase::start() {
  add_writer_thread(journal_, SIZE_MAX, *journal_sql_, generation_.journal_fence(), Access::write);
  for (int writer = 0; writer < service_threads + handler_write_threads; ++writer) {
    Sql& sql = *writers_.emplace_back(connect());
    if (writer < service_threads) {
      add_writer_thread(services_, 1, sql, generation_.writer_fence(writer), Access::write);
    } else {
      add_writer_thread(handler_writes_, 1, sql, generation_.writer_fence(writer), Access::serializable);
    }
  }
  for (int reader = 0; reader < mysql_reader_threads; ++reader) add_reader_thread(reads_);
  for (int reader = 0; reader < handler_read_threads; ++reader) add_reader_thread(handler_reads_);
  add_lease_thread();
}

void MysqlDatabase::submit(Lane lane, Job job) {
  switch (lane) {
    case Lane::journal: return journal_.push(std::move(job));
    case Lane::read: return reads_.push(std::move(job));
    case Lane::service: return services_.push(std::move(job));
    case Lane::handler_read: return handler_reads_.push(std::move(job));
    case Lane::handler_write: return handler_writes_.push(std::move(job));
    case Lane::lease: return leases_.push(std::move(job));
  }
}

void MysqlDatabase::add_writer_thread(JobQueue& queue, std::size_t limit, Sql& sql, Fence fence, Access access) {
  const auto committer = std::make_shared<Committer>(sql, fence, health_);
  const bool has_claim = &sql == journal_sql_.get() && !generation_.is_in_cluster;
  add_thread(queue, limit, [=, this, &queue](std::vector<Job>& jobs, const std::stop_token& stop) {
    const bool was_failing = committer->is_failing();
    if (jobs.empty() && !was_failing) {
      if (has_claim) keep_claim();
      return;
    }
    const auto run_all = [&jobs](Sql& connection) {
      for (const Job& job : jobs) job.work(connection);
    };
    const CommitResult result = commit(*committer, run_all, access, queue, stop);
    finish(jobs, result);
    // A second failure in a row is no accident of one connection.
    if (result == CommitResult::failed && was_failing && jobs.size() == limit) queue.fail_all();
  });
}

/// The database hangs up on a silent connection, and this server's claim on the database would end with it.
void MysqlDatabase::keep_claim() {
  constexpr std::chrono::seconds interval{5};
  if (std::chrono::steady_clock::now() < claim_kept_at_ + interval) return;
  // If this fails, the next write finds the cause.
  failure_of([this] { const Transaction nothing(*journal_sql_, Access::write); });
  claim_kept_at_ = std::chrono::steady_clock::now();
}

void MysqlDatabase::add_reader_thread(JobQueue& queue) {
  const std::shared_ptr<Sql> sql = connect_mysql(url_, {.is_lazy = true});
  add_thread(queue, 1, [&queue, sql](std::vector<Job>& jobs, const std::stop_token&) {
    for (const Job& job : jobs) read(*sql, job, queue);
  });
}

void MysqlDatabase::add_lease_thread() {
  add_thread(leases_, 1, [sql = connect(), was_failing = false](std::vector<Job>& jobs, const auto&) mutable {
    for (const Job& job : jobs) {
      const std::optional<std::string> failure = failure_of([&] {
        Transaction transaction(*sql, Access::write);
        job.work(*sql);
        transaction.commit();
      });
      if (failure && !was_failing) log::warning("cannot renew the lease: {}", *failure);
      was_failing = failure.has_value();
      job.done(!failure);
    }
  });
}

}  // namespace parlor::store
