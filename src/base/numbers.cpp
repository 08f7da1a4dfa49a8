// Which real numbers can be stored and sent.
#include "base/numbers.h"

#include "base/rerun.h"
#include "parlor/fields.h"
#include "parlor/rounded.h"

namespace parlor {
namespace {

std::string join_path(std::string step, const std::string& rest) {
  return step.append(rest.empty() || rest.starts_with('[') ? "" : ".").append(rest);
}

}  // namespace

BadNumber::BadNumber(const char* problem, std::string path)
    : BadValue((path.empty() ? "the value" : path) + " " + problem), problem_(problem), path_(std::move(path)) {}

void BadNumber::throw_inside(std::string_view key) const {
  throw BadNumber(problem_, join_path(std::string(key), path_));
}

void BadNumber::throw_inside(std::size_t index) const { throw_inside('[' + std::to_string(index) + ']'); }

void check_finite(double value) {
  if (!std::isfinite(value)) throw BadNumber("is not a finite number");
}

std::int64_t steps_in(double value, int scale) {
  check_finite(value);
  const double steps = std::round(value * scale);
  if (std::abs(steps) > max_steps) throw BadNumber("is more than 10^15 steps of its precision from zero");
  return static_cast<std::int64_t>(steps);
}

double round_to_scale(double value, int scale) { return static_cast<double>(steps_in(value, scale)) / scale; }

void detail::refuse_float_overflow() {
  if (!Rerun::is_under_way()) throw BadValue("expected a number that fits a float");
}

}  // namespace parlor
