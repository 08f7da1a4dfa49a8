#include "bench/support/reactor.h"

#include <sys/epoll.h>
#include <unistd.h>

#include <array>

#include "platform/process.h"

namespace parlor::bench {

using namespace std::chrono_literals;

Reactor::Reactor() : epoll_(checked(epoll_create1(EPOLL_CLOEXEC), "epoll_create1")) { platform::prepare_process(); }

Reactor::~Reactor() { close(epoll_); }

void Reactor::watch(int socket, Task& on_readable) {
  epoll_event interest{.events = EPOLLIN, .data = {.ptr = &on_readable}};
  checked(epoll_ctl(epoll_, EPOLL_CTL_ADD, socket, &interest), "epoll_ctl");
}

void Reactor::at(Clock::time_point time, Task task) { timers_.emplace(time, std::move(task)); }

void Reactor::run_until(const std::function<bool()>& done) {
  const Clock::time_point deadline = Clock::now() + 2min;
  while (!done()) {
    if (Clock::now() > deadline) throw std::runtime_error("the server did not finish a step in two minutes");
    turn(deadline);
  }
}

void Reactor::turn(Clock::time_point deadline) {
  const Clock::time_point wake = timers_.empty() ? deadline : std::min(deadline, timers_.begin()->first);
  const std::chrono::nanoseconds wait = std::max(wake - Clock::now(), Clock::duration::zero());
  const timespec timeout{wait / 1s, (wait % 1s).count()};
  std::array<epoll_event, 256> events;
  const int ready = epoll_pwait2(epoll_, events.data(), events.size(), &timeout, nullptr);
  if (ready < 0 && errno != EINTR) checked(ready, "epoll_pwait2");
  for (int i = 0; i < ready; ++i) (*static_cast<Task*>(events[i].data.ptr))();

  const Clock::time_point now = Clock::now();
  while (!timers_.empty() && timers_.begin()->first <= now) timers_.extract(timers_.begin()).mapped()();
}

}  // namespace parlor::bench
