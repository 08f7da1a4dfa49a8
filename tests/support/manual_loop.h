#pragma once

#include "net/loop.h"

namespace parlor::test {

/// A loop whose iterations and time a test drives.
class ManualLoop final : public net::Loop {
 public:
  ManualLoop() : net::Loop(0) {}
  ~ManualLoop() override { discard_tasks(); }

  Millis unix_time() const override { return 1'800'000'000'000 + now(); }

  /// Moves the clock, and runs all that is then due.
  void run(Millis duration = 0) {
    set_now(now() + duration);
    const Scope scope(*this);
    do {
      is_woken_ = false;
      finish_iteration();
    } while (is_woken_);
  }

 private:
  void wake() override { is_woken_ = true; }
  void wake_at(Millis /*time*/) override {}

  bool is_woken_ = false;
};

}  // namespace parlor::test
