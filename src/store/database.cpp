#include "store/database.h"

#include <algorithm>

#include "base/failure.h"
#include "base/log.h"
#include "net/periodic.h"
#include "store/cluster_tables.h"
#include "store/disk_space.h"
#include "store/schema.h"
#include "store/session_epochs.h"

namespace parlor::store {
namespace {

constexpr int reader_count = 2;
constexpr std::chrono::milliseconds doubt_retry{200};
constexpr std::chrono::milliseconds probe_period{500};

std::unique_ptr<Sql> claim_and_migrate(const Location& location) {
  std::unique_ptr<Sql> sql = connect(location, Access::write);
  if (!sql->claim()) {
    throw SqlError("another Parlor server is using " +
                   (location.url.empty() ? location.data.string() : "that database"));
  }
  if (is_cluster_running(*sql)) throw SqlError("a cluster is using that database; join it with --cluster");
  migrate(*sql);
  dissolve_cluster(*sql);
  delete_session_epochs(*sql);
  make_shrinkable(*sql, location);
  return sql;
}

}  // namespace

Database::Database(const Location& location, std::optional<std::int64_t> node)
    : location_(location),
      writer_(node ? connect_shared(location) : claim_and_migrate(location)),
      committer_(*writer_, node),
      writer_apart_(node ? connect_shared(location) : nullptr) {
  for (int reader = 0; reader < reader_count; ++reader) readers_.push_back(connect(location, Access::read));
}

void Database::start() {
  threads_.emplace_back([this](const std::stop_token& stop) { run_writer(stop); });
  if (writer_apart_) threads_.emplace_back([this](const std::stop_token& stop) { run_writer_apart(stop); });
  for (const auto& reader : readers_) {
    threads_.emplace_back([this, &reader](const std::stop_token& stop) { run_reader(stop, *reader); });
  }
  threads_.push_back(net::repeat(probe_period, [this] { probe(); }));
}

bool Database::takes_writes() const { return !committer_.failing() && !is_disk_full(location_); }

/// A server that is not ready gets no players, whose writes would show that the database is back.
void Database::probe() {
  if (!committer_.failing() || is_disk_full(location_) || probing_.exchange(true)) return;
  write({[](Sql&) {}, [this](bool) { probing_ = false; }});
}

void Database::run_writer(const std::stop_token& stop) {
  for (std::vector<Job> jobs; !(jobs = writes_.take(stop, SIZE_MAX)).empty();) {
    Fate fate = committer_.commit(jobs);
    for (; fate == Fate::in_doubt; fate = committer_.resolve()) {
      if (stop.stop_requested()) return;
      writes_.fail_all();  // only the jobs in doubt have to wait for the database
      std::this_thread::sleep_for(doubt_retry);
    }
    for (const Job& job : jobs) job.done(fate == Fate::committed);
  }
}

void Database::run_reader(const std::stop_token& stop, Sql& sql) {
  for (std::vector<Job> jobs; !(jobs = reads_.take(stop, 1)).empty();) {
    bool connected = false;
    bool succeeded = false;
    try {
      const Transaction snapshot(sql, Access::read);
      connected = true;
      jobs.front().work(sql);
      succeeded = true;
    } catch (const std::exception& error) {
      log::warning("cannot read from the database: {}", error.what());
    }
    jobs.front().done(succeeded);
    if (!connected) reads_.fail_all();  // or each would wait out a timeout of its own
  }
}

void Database::run_writer_apart(const std::stop_token& stop) {
  bool failing = false;
  for (std::vector<Job> jobs; !(jobs = writes_apart_.take(stop, 1)).empty();) {
    const std::optional<std::string> failure = failure_of([&] {
      Transaction transaction(*writer_apart_, Access::write);
      jobs.front().work(*writer_apart_);
      transaction.commit();
    });
    if (!std::exchange(failing, failure.has_value()) && failure) log::warning("cannot renew the lease: {}", *failure);
    jobs.front().done(!failure);
  }
}

void Database::Queue::push(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  filled_.notify_one();
}

std::vector<Job> Database::Queue::take(const std::stop_token& stop, std::size_t limit) {
  std::unique_lock lock(mutex_);
  filled_.wait(lock, stop, [this] { return !jobs_.empty(); });
  std::vector<Job> taken;
  for (; !stop.stop_requested() && !jobs_.empty() && taken.size() < limit; jobs_.pop_front()) {
    taken.push_back(std::move(jobs_.front()));
  }
  return taken;
}

void Database::Queue::fail_all() {
  std::deque<Job> failed;
  {
    const std::scoped_lock lock(mutex_);
    failed.swap(jobs_);
  }
  for (const Job& job : failed) job.done(false);
}

}  // namespace parlor::store
