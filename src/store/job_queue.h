#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <stop_token>

#include "store/backend.h"

namespace parlor::store {

/// The jobs that wait for the threads of a lane. A call or a room waits for its job, and a session adds only a few in
/// its life, which bounds the queue.
class JobQueue {
 public:
  void push(Job job);

  /// Waits for a job, and takes up to `limit`. It returns none once a stop is requested, or after half a second.
  std::vector<Job> take(const std::stop_token& stop, std::size_t limit);
  /// Returns jobs that were taken and have not run to the front of the queue.
  void put_back(std::span<Job> jobs);

  /// Refuses the jobs that wait. While the database is away, each would otherwise wait for a timeout of its own.
  void fail_all();

 private:
  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::deque<Job> jobs_;
};

}  // namespace parlor::store
