#include "cli/scratch/tally.h"

#include <fmt/core.h>

#include "base/text.h"

namespace parlor::scratch {

void Tally::expect(const std::string& handler, std::string advice) { rows_[handler].advice = std::move(advice); }

void Tally::count(const std::string& handler, const Verdict& refusal) {
  Row& row = rows_[handler];
  if (refusal) {
    ++row.refused;
    row.last_refusal = *refusal;
  } else {
    ++row.succeeded;
  }
}

std::vector<std::string> Tally::report(std::string_view advice_on_refusals) const {
  std::vector<std::string> lines;
  for (const auto& [handler, row] : rows_) {
    const auto& [advice, succeeded, refused, last] = row;
    if (succeeded > 0) {
      lines.push_back(fmt::format("{}: {} succeeded, {} refused.", handler, succeeded, refused));
    } else if (refused > 0) {
      lines.push_back(fmt::format("{}: never got past a refusal, such as {}. {}", handler,
                                  quote(last.code + ": " + last.message), advice_on_refusals));
    } else {
      lines.push_back(fmt::format("{}: never ran. {}", handler, advice));
    }
  }
  return lines;
}

}  // namespace parlor::scratch
