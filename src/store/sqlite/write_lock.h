#pragma once

#include <chrono>
#include <condition_variable>
#include <list>
#include <mutex>
#include <optional>

namespace parlor::store {

/// Gives SQLite's one writing connection to each thread in turn. The journal does not wait for a slow holder.
class WriteLock {
 public:
  using Clock = std::chrono::steady_clock;

  void lock() { acquire(false); }
  /// Returns false, without the lock, if its holder runs late.
  bool lock_unless_late() { return acquire(true); }
  void unlock();

  /// The holder says from when on it is late. Until it does, it is not.
  void set_deadline(Clock::time_point deadline);

 private:
  bool acquire(bool gives_up);

  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<int> line_;  // It has an item for each thread, and the first has the lock.
  std::optional<Clock::time_point> deadline_;
};

}  // namespace parlor::store
