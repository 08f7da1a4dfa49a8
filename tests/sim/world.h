#pragma once

#include "sim/schedule.h"

namespace parlor::sim {

struct Report {
  /// It is empty if every check held. Otherwise it has the last steps, the seed and the failed check.
  std::string failure;
  std::uint64_t digest;  // This covers all that the clients received, and when.
  Counts counts;
};

struct Trial {
  std::uint64_t seed = 1;
  std::size_t trace_lines = 40;
  int nodes = 1;
  /// The server is then told of each commit before it happens, so the run should fail.
  bool plant_early_replies = false;
  /// The disk then keeps some stays that have been paid back, so the run should fail.
  bool plant_double_payout = false;
};

/// Runs one seed. First clients play while faults happen. Then the faults stop, and all must come to agree. At last
/// everyone leaves.
Report simulate(const Trial& trial);

}  // namespace parlor::sim
