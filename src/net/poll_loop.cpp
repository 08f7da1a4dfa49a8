#include "net/poll_loop.h"

namespace parlor::net {

PollLoop::PollLoop(std::size_t index) : Loop(index) { read_clock(); }

bool PollLoop::watch(const platform::Socket& socket, platform::Poller::Watcher& watcher, platform::Events before,
                     platform::Events after) {
  assert_in_loop_thread();
  return poller_.watch(socket, watcher, before, after);
}

void PollLoop::note_unhurried_input() {
  constexpr int worth_a_batch = 4;
  if (std::exchange(counted_at_, now()) != now()) unhurried_inputs_ = 0;
  if (++unhurried_inputs_ != worth_a_batch) return;
  is_batching_reads_ = true;
  batch_timer_.start(*this, 1);
}

void PollLoop::run() {
  const Scope scope(*this);
  while (!stopped_) {
    if (is_batching_reads_ && !has_work_) poller_.sleep();
    const int ready = poller_.wait(!is_batching_reads_ && !has_work_);
    read_clock();
    poller_.dispatch();
    if (ready > 1) read_clock();
    has_work_ = false;
    finish_iteration();
  }
}

void PollLoop::stop() {
  stopped_ = true;
  wake();
}

void PollLoop::wake() {
  if (is_current()) {
    has_work_ = true;
  } else {
    poller_.wake();
  }
}

void PollLoop::wake_at(Millis time) { poller_.wake_at(time); }

}  // namespace parlor::net
