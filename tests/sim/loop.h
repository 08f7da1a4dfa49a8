#pragma once

#include <algorithm>

#include "net/loop.h"
#include "sim/schedule.h"

namespace parlor::sim {

/// A thread that gets the processor when the schedule says so.
class Loop final : public net::Loop {
 public:
  Loop(std::size_t index, Schedule& schedule) : net::Loop(index), schedule_(schedule), agenda_(schedule) {
    set_now(schedule.now());
  }

  using net::Loop::discard_tasks;

  Millis unix_time() const override { return 1'800'000'000'000 + schedule_.now(); }

  /// Work takes no simulated time, but seems to take some to whoever measures it, so that the limits on it are met.
  net::Nanos precise_now() const override { return busy_ns_ += schedule_.between(0, 40'000); }
  net::Nanos thread_cpu_time() const override { return busy_ns_; }

  void soon(Task task) { run_after(schedule_.delay(4), std::move(task)); }
  void pause(Millis duration) { paused_until_ = std::max(paused_until_, schedule_.now() + duration); }

 private:
  void run_after(Millis delay, Task task) {
    agenda_.after(delay, [this, task = std::move(task)] {
      if (schedule_.now() < paused_until_) return run_after(paused_until_ - schedule_.now(), task);
      set_now(schedule_.now());
      const Scope scope(*this);
      task();
    });
  }

  void wake() override {
    soon([this] { finish_iteration(); });
  }

  void wake_at(Millis time) override {
    run_after(std::max<Millis>(time - schedule_.now(), 0), [this, alarm = ++alarms_] {
      if (alarm == alarms_) finish_iteration();
    });
  }

  Schedule& schedule_;
  Agenda agenda_;
  Millis paused_until_ = 0;
  int alarms_ = 0;
  mutable net::Nanos busy_ns_ = 0;
};

}  // namespace parlor::sim
