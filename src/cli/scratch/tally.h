#pragma once

#include <map>

#include "parlor/game.h"

namespace parlor::scratch {

/// Counts how the runs of each handler have ended.
class Tally {
 public:
  /// The report names this handler even if it never runs. `advice` says how to make it run.
  void expect(const std::string& handler, std::string advice);
  void count(const std::string& handler, const Verdict& refusal);

  /// Returns a line for each handler. One that has always refused gets `advice_on_refusals`.
  std::vector<std::string> report(std::string_view advice_on_refusals) const;

 private:
  struct Row {
    std::string advice;
    std::int64_t succeeded = 0;
    std::int64_t refused = 0;
    Refusal last_refusal;
  };

  std::map<std::string, Row> rows_;
};

}  // namespace parlor::scratch
