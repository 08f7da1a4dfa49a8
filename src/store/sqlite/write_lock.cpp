#include "store/sqlite/write_lock.h"

namespace parlor::store {

bool WriteLock::acquire(bool gives_up) {
  std::unique_lock lock(mutex_);
  const auto place = line_.emplace(line_.end());
  while (place != line_.begin()) {
    if (!gives_up || !deadline_) {
      changed_.wait(lock);
    } else if (const Clock::time_point deadline = *deadline_; Clock::now() < deadline) {
      changed_.wait_until(lock, deadline);
    } else {
      line_.erase(place);
      return false;
    }
  }
  return true;
}

void WriteLock::unlock() {
  const std::scoped_lock lock(mutex_);
  line_.pop_front();
  deadline_.reset();
  changed_.notify_all();
}

void WriteLock::set_deadline(Clock::time_point deadline) {
  const std::scoped_lock lock(mutex_);
  deadline_ = deadline;
  changed_.notify_all();
}

}  // namespace parlor::store
