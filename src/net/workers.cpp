#include "net/workers.h"

#include "platform/process.h"

namespace parlor::net {

WorkerThreads::WorkerThreads(unsigned count, std::size_t max_waiting) : max_waiting_(max_waiting) {
  while (threads_.size() < count) threads_.emplace_back([this](const std::stop_token& stop) { serve(stop); });
}

bool WorkerThreads::submit(ClientKey client, Loop::Task task) {
  {
    const std::scoped_lock lock(mutex_);
    if (waiting_ == max_waiting_) return false;
    ++waiting_;
    tasks_[client].push_back(std::move(task));
  }
  filled_.notify_one();
  return true;
}

Loop::Task WorkerThreads::take_next() {
  auto next = tasks_.upper_bound(last_served_);
  if (next == tasks_.end()) next = tasks_.begin();
  last_served_ = next->first;
  Loop::Task task = std::move(next->second.front());
  next->second.pop_front();
  if (next->second.empty()) tasks_.erase(next);
  --waiting_;
  return task;
}

void WorkerThreads::serve(const std::stop_token& stop) {
  platform::lower_thread_priority();
  std::unique_lock lock(mutex_);
  while (filled_.wait(lock, stop, [this] { return !tasks_.empty(); }) && !stop.stop_requested()) {
    const Loop::Task task = take_next();
    lock.unlock();
    task();
    lock.lock();
  }
}

}  // namespace parlor::net
