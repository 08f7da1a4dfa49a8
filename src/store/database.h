#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

#include "store/committer.h"
#include "store/connect.h"

namespace parlor::store {

/// The real backend. One thread writes: it commits all that is waiting as soon as its last commit ends, with no timer.
/// Two more read. A call or a room waits for its job, and a session adds two in its life, which bounds the queues.
class Database final : public Backend {
 public:
  /// Claims the database and migrates it, unless it is for a node that has joined a cluster. Throws SqlError.
  explicit Database(const Location& location, std::optional<std::int64_t> node = {});
  ~Database() { stop(); }

  /// For recovery, before start().
  Sql& sql() { return *writer_; }
  void start();
  /// Jobs that have not begun are dropped without their `done`.
  void stop() { threads_.clear(); }
  /// From any thread. False from a failed commit until one succeeds, and while the disk is full.
  bool takes_writes() const;

  void write(Job job) override { writes_.push(std::move(job)); }
  void read(Job job) override { reads_.push(std::move(job)); }
  std::int64_t new_id() override { return committer_.new_id(); }
  void write_apart(Job job) override { writes_apart_.push(std::move(job)); }
  void take_ids(std::int64_t first) override { committer_.take_ids(first); }

 private:
  class Queue {
   public:
    void push(Job job);
    /// Waits for a job, and takes up to `limit`. Empty once a stop is requested.
    std::vector<Job> take(const std::stop_token& stop, std::size_t limit);
    void fail_all();

   private:
    std::mutex mutex_;
    std::condition_variable_any filled_;
    std::deque<Job> jobs_;
  };

  void run_writer(const std::stop_token& stop);
  void run_reader(const std::stop_token& stop, Sql& sql);
  void run_writer_apart(const std::stop_token& stop);
  void probe();

  Location location_;
  std::unique_ptr<Sql> writer_;
  Committer committer_;
  std::vector<std::unique_ptr<Sql>> readers_;
  std::unique_ptr<Sql> writer_apart_;
  Queue writes_;
  Queue writes_apart_;
  Queue reads_;
  std::atomic<bool> probing_ = false;
  std::vector<std::jthread> threads_;
};

}  // namespace parlor::store
