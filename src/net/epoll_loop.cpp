#include "net/epoll_loop.h"

#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/timerfd.h>

#include <algorithm>
#include <span>

namespace parlor::net {
namespace {

constexpr int max_events_in_iteration = 4096;

thread_local const EpollLoop* running_here = nullptr;

Millis millis_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1000 + time.tv_nsec / 1'000'000;
}

}  // namespace

EpollLoop::EpollLoop(std::size_t index)
    : Loop(index),
      epoll_(checked(epoll_create1(EPOLL_CLOEXEC))),
      doorbell_(checked(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))),
      alarm_(checked(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC | TFD_NONBLOCK))) {
  // These two only end the wait. Being edge-triggered, they never have to be read.
  for (const int descriptor : {doorbell_.number(), alarm_.number()}) {
    epoll_event event{EPOLLIN | EPOLLET, {nullptr}};
    checked(epoll_ctl(epoll_.number(), EPOLL_CTL_ADD, descriptor, &event));
  }
  read_clock();
}

Millis EpollLoop::unix_time() const { return millis_on(CLOCK_REALTIME); }

void EpollLoop::read_clock() { set_now(millis_on(CLOCK_MONOTONIC)); }

bool EpollLoop::watch(int descriptor, Watcher& watcher, std::uint32_t before, std::uint32_t after) {
  if (before == after) return true;
  int change = before == 0 ? EPOLL_CTL_ADD : EPOLL_CTL_MOD;
  if (after == 0) change = EPOLL_CTL_DEL;  // with no bits it would still report a broken socket, in every turn
  epoll_event event{after, {&watcher}};
  return epoll_ctl(epoll_.number(), change, descriptor, &event) == 0;
}

void EpollLoop::run() {
  running_here = this;
  std::vector<epoll_event> events(max_events_in_iteration);
  while (!stopped_) {
    const int ready = epoll_wait(epoll_.number(), events.data(), max_events_in_iteration, has_work_ ? 0 : -1);
    read_clock();
    for (const epoll_event& event : std::span(events).first(std::max(ready, 0))) {  // a signal gives -1
      if (event.data.ptr) static_cast<Watcher*>(event.data.ptr)->on_ready(event.events);
    }
    if (ready > 1) read_clock();
    has_work_ = false;
    finish_iteration();
  }
}

void EpollLoop::stop() {
  stopped_ = true;
  wake();
}

void EpollLoop::wake() {
  if (running_here == this) {
    has_work_ = true;
  } else {
    eventfd_write(doorbell_.number(), 1);
  }
}

void EpollLoop::wake_at(Millis time) {
  const itimerspec once{{}, {time / 1000, time % 1000 * 1'000'000}};
  timerfd_settime(alarm_.number(), TFD_TIMER_ABSTIME, &once, nullptr);
}

}  // namespace parlor::net
