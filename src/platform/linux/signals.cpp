#include "platform/signals.h"

#include <semaphore.h>

#include <atomic>
#include <csignal>

namespace parlor::platform {
namespace {

// A signal handler may use only a few things. Semaphores and lock-free atomics are among them.
sem_t stop_signals;
std::atomic<bool> reload_signalled = false;

}  // namespace

void catch_stop_signal() {
  sem_init(&stop_signals, 0, 0);
  for (const int signal : {SIGINT, SIGTERM}) std::signal(signal, [](int) { sem_post(&stop_signals); });
}

bool wait_for_stop_signal(std::chrono::milliseconds timeout) {
  const std::chrono::nanoseconds until = (std::chrono::steady_clock::now() + timeout).time_since_epoch();
  const timespec deadline{until / std::chrono::seconds(1), (until % std::chrono::seconds(1)).count()};
  return sem_clockwait(&stop_signals, CLOCK_MONOTONIC, &deadline) == 0;
}

void catch_reload_signal() {
  std::signal(SIGUSR1, [](int) { reload_signalled = true; });
}

bool take_reload_signal() { return reload_signalled.exchange(false); }

}  // namespace parlor::platform
