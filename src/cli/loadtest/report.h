#pragma once

#include "cli/loadtest/tally.h"

namespace parlor::loadtest {

struct Report {
  std::string game;
  int players;
  int seated;  // when the measuring ended
  double seconds;
  double cpu_share;  // of one core, taken by the load test itself
  const Tally& tally;
};

std::string progress_line(const Tally& tally, int second, int players);
std::string as_table(const Report& report);
std::string as_json(const Report& report);

}  // namespace parlor::loadtest
