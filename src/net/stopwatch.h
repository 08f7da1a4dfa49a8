#pragma once

#include <algorithm>

#include "net/loop.h"

namespace parlor::net {

/// Measures the CPU time of work on a loop. It leaves out what other stopwatches measure meanwhile, so a request does
/// not pay for a tick that happens to run inside it.
///
/// Reading the thread's CPU clock costs a system call, so it reads the steady clock instead. It checks only long laps
/// against the CPU clock, because the system may have given most of such a lap to another thread.
class Stopwatch {
 public:
  explicit Stopwatch(Loop& loop) : loop_(loop), started_(loop.precise_now()), measured_before_(loop.measured_) {
    if (started_ - loop.cpu_sampled_at_ > sample_interval_ns) sample_cpu();
  }

  /// Returns the time since the start or the previous lap.
  Nanos lap() {
    const Nanos now = loop_.precise_now();
    Nanos elapsed = now - std::exchange(started_, now);
    if (elapsed > long_lap_ns) elapsed = std::min(elapsed, sample_cpu());
    const Nanos own = std::max<Nanos>(elapsed - (loop_.measured_ - measured_before_), 0);
    loop_.measured_ += own;
    measured_before_ = loop_.measured_;
    return own;
  }

 private:
  static constexpr Nanos sample_interval_ns = 2'000'000;
  static constexpr Nanos long_lap_ns = 500'000;

  /// Returns the CPU time since the last sample.
  Nanos sample_cpu() {
    const Nanos cpu = loop_.thread_cpu_time();
    loop_.cpu_sampled_at_ = started_;
    return cpu - std::exchange(loop_.cpu_sample_, cpu);
  }

  Loop& loop_;
  Nanos started_;
  Nanos measured_before_;
};

}  // namespace parlor::net
