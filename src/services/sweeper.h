#pragma once

#include "services/registry.h"

namespace parlor::services {

/// Deletes what has expired: at the start, and then once a minute. Each service's sweep has a short transaction of its
/// own, and runs again for as long as it finds more.
class Sweeper {
 public:
  Sweeper(LoopContext& context, const Registry& registry);
  void stop() { stopped_ = true; }

 private:
  void run_next();

  LoopContext& context_;
  std::vector<Registry::Sweep> sweeps_;
  std::size_t next_ = 0;
  bool has_more_ = false;
  bool is_repeating_ = false;  // The last round has left more to do.
  bool stopped_ = false;
  net::Timer timer_{[this] { run_next(); }};
};

}  // namespace parlor::services
