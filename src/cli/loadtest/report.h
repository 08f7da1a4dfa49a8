#pragma once

#include "cli/loadtest/stats.h"

namespace parlor::loadtest {

struct Report {
  std::string game;
  int players;
  int seated;  // This many players had a seat when the measuring ended.
  double seconds;
  double cpu_share;  // The load test itself took this share of one core.
  const Stats& stats;
};

std::string progress_line(const Stats& stats, int second, int players);
std::string as_table(const Report& report);
std::string as_json(const Report& report);

}  // namespace parlor::loadtest
