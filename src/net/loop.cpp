#include "net/loop.h"

#include <algorithm>
#include <chrono>
#include <iterator>
#include <utility>

#include "base/assert.h"
#include "platform/clock.h"

namespace parlor::net {

Loop::Scope::Scope(const Loop& loop) : outer_(std::exchange(current_, &loop)) {
  PARLOR_ASSERT(outer_ == nullptr || outer_ == &loop);
}

Nanos Loop::precise_now() const {
  return std::chrono::nanoseconds(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Nanos Loop::thread_cpu_time() const { return platform::thread_cpu_ns(); }

Millis Loop::unix_time() const {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

void Loop::read_clock() { now_ = std::chrono::steady_clock::now().time_since_epoch() / std::chrono::milliseconds(1); }

void Loop::assert_unowned() const {
  const bool caller_is_in_another_loop = current_ != nullptr;
  PARLOR_ASSERT(!caller_is_in_another_loop);
  const bool loop_runs_on_another_thread = started_;
  PARLOR_ASSERT(!loop_runs_on_another_thread);
}

void Loop::defer(Task task) {
  assert_in_loop_thread();
  deferred_.push_back(std::move(task));
  request_iteration();
}

void Loop::at_iteration_end(Task task) {
  assert_in_loop_thread();
  at_end_.push_back(std::move(task));
  request_iteration();
}

void Loop::post_batched(Loop& target, Task task) {
  assert_in_loop_thread();
  if (outgoing_.size() <= target.index_) outgoing_.resize(target.index_ + 1);
  Batch& batch = outgoing_[target.index_];
  batch.target = &target;
  batch.tasks.push_back(std::move(task));
  request_iteration();
}

void Loop::post(Task task) {
  std::vector<Task> tasks;
  tasks.push_back(std::move(task));
  post_all(tasks);
}

void Loop::post_all(std::vector<Task>& tasks) {
  {
    const std::scoped_lock lock(posted_mutex_);
    std::ranges::move(tasks, std::back_inserter(posted_));
  }
  tasks.clear();
  if (!has_posted_.exchange(true)) wake();
}

void Loop::request_iteration() {
  if (!std::exchange(iteration_requested_, true)) wake();
}

void Loop::finish_iteration() {
  const Scope scope(*this);
  PARLOR_ASSERT(!finishing_iteration_);
  finishing_iteration_ = true;
  iteration_requested_ = true;  // This call runs whatever is added from here on.
  run_posted();
  run_due_timers();
  while (!deferred_.empty() || !at_end_.empty()) run_all(deferred_.empty() ? at_end_ : deferred_);
  for (Batch& batch : outgoing_) {
    if (!batch.tasks.empty()) batch.target->post_all(batch.tasks);
  }
  iteration_requested_ = false;
  finishing_iteration_ = false;

  if (wake_time_ && *wake_time_ <= now_) wake_time_.reset();
  if (!timers_.empty() && (!wake_time_ || timers_.begin()->first < *wake_time_)) {
    wake_time_ = timers_.begin()->first;
    wake_at(*wake_time_);
  }
}

void Loop::run_posted() {
  if (!has_posted_.exchange(false)) return;
  {
    const std::scoped_lock lock(posted_mutex_);
    running_.swap(posted_);
  }
  for (const Task& task : running_) task();
  running_.clear();
}

void Loop::run_due_timers() {
  while (!timers_.empty() && timers_.begin()->first <= now_) {
    Timer& timer = *timers_.begin()->second;
    timer.stop();
    timer.call_(timer.capture_);
  }
}

void Loop::run_all(std::vector<Task>& tasks) {
  running_.swap(tasks);
  for (const Task& task : running_) task();
  running_.clear();
}

void Loop::discard_tasks() {
  assert_in_loop_thread();
  for (std::vector<Task>* tasks : {&deferred_, &at_end_, &posted_}) tasks->clear();
  outgoing_.clear();
}

void Timer::start(Loop& loop, Millis delay) {
  loop.assert_in_loop_thread();
  stop();
  loop_ = &loop;
  entry_ = loop.timers_.emplace(loop.now_ + delay, this);
  if (!loop.wake_time_ || entry_->first < *loop.wake_time_) loop.request_iteration();
}

void Timer::stop() {
  if (!loop_) return;
  loop_->assert_in_loop_thread();
  loop_->timers_.erase(entry_);
  loop_ = nullptr;
}

}  // namespace parlor::net
