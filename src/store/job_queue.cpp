#include "store/job_queue.h"

namespace parlor::store {

void JobQueue::push(Job job) {
  {
    const std::scoped_lock lock(mutex_);
    jobs_.push_back(std::move(job));
  }
  filled_.notify_one();
}

std::vector<Job> JobQueue::take(const std::stop_token& stop, std::size_t limit) {
  constexpr std::chrono::milliseconds patience{500};
  std::unique_lock lock(mutex_);
  filled_.wait_for(lock, stop, patience, [this] { return !jobs_.empty(); });
  std::vector<Job> taken;
  while (!stop.stop_requested() && !jobs_.empty() && taken.size() < limit) {
    taken.push_back(std::move(jobs_.front()));
    jobs_.pop_front();
  }
  return taken;
}

void JobQueue::put_back(std::span<Job> jobs) {
  const std::scoped_lock lock(mutex_);
  jobs_.insert(jobs_.begin(), std::make_move_iterator(jobs.begin()), std::make_move_iterator(jobs.end()));
}

void JobQueue::fail_all() {
  std::deque<Job> failed;
  {
    const std::scoped_lock lock(mutex_);
    failed.swap(jobs_);
  }
  for (const Job& job : failed) job.done(false);
}

}  // namespace parlor::store
