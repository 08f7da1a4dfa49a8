#include "platform/clock.h"

#include <ctime>

namespace parlor::platform {
namespace {

std::int64_t nanoseconds_on(clockid_t clock) {
  timespec time{};
  clock_gettime(clock, &time);
  return time.tv_sec * 1'000'000'000 + time.tv_nsec;
}

}  // namespace

std::int64_t coarse_clock_ms() { return nanoseconds_on(CLOCK_MONOTONIC_COARSE) / 1'000'000; }

std::int64_t thread_cpu_ns() { return nanoseconds_on(CLOCK_THREAD_CPUTIME_ID); }

std::int64_t process_cpu_ns() { return nanoseconds_on(CLOCK_PROCESS_CPUTIME_ID); }

}  // namespace parlor::platform
