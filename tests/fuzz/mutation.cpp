#include "fuzz/mutation.h"

#include <array>
#include <random>

namespace parlor::fuzz {
namespace {

// clang-format off
constexpr std::array awkward_values{
    "-1", "0", "1", "2", "3", "4", "15", "256", "4096", "1000000", "2147483647", "-2147483648", "9007199254740992",
    "9223372036854775807", "-9223372036854775808", "18446744073709551615", "0.5", "1e308",
    "null", "true", "false", "[]", "[0]", "[null,9]", "{}", R"("")", R"("\u0000")", R"({"$bin":""})"};
// clang-format on

struct Extent {
  std::size_t start = 0;
  std::size_t size = 0;
};

/// Finds the text between the first separator after `from` and the next one outside brackets.
Extent value_after(std::string_view script, std::size_t from) {
  const std::size_t start = std::min(script.find_first_of(":,[ |", from), script.size() - 1) + 1;
  std::size_t end = start;
  for (int depth = 0; end < script.size() && script[end] != '\n'; ++end) {
    if (depth == 0 && std::string_view(":,]} |").find(script[end]) != std::string_view::npos) break;
    depth += (script[end] == '[' || script[end] == '{') - (script[end] == ']' || script[end] == '}');
  }
  return {start, end - start};
}

Extent step_around(std::string_view script, std::size_t at) {
  const std::size_t start = std::min(script.rfind("\n>", at), script.size());
  return {start, std::min(script.find("\n>", start + 1), script.size()) - start};
}

}  // namespace

void mutate(std::string& script, unsigned seed) {
  if (script.empty()) return;
  std::minstd_rand random(seed);
  const std::size_t here = random() % script.size();
  const std::size_t there = random() % script.size();
  const Extent value = value_after(script, here);
  const Extent step = step_around(script, here);
  const auto copy = [&](Extent part) { return script.substr(part.start, part.size); };
  switch (random() % 8) {
    case 0: script.erase(step.start, step.size); break;
    case 1: script.insert(step.start, copy(step_around(script, there))); break;
    case 2: script.replace(value.start, value.size, copy(value_after(script, there))); break;
    case 3: script.insert(value.start, copy(value) + ","); break;
    default: script.replace(value.start, value.size, awkward_values[random() % awkward_values.size()]);
  }
}

}  // namespace parlor::fuzz
