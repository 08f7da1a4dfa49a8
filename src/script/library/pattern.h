// Nothing can interrupt Lua's matcher, and a short pattern can keep it busy for years. So each search is first run
// here, step for step, where it can be stopped. The result that a script gets still comes from Lua's matcher.
#pragma once

#include <functional>
#include <string_view>

namespace parlor::script {

struct Search {
  std::string_view text{};
  std::string_view pattern{};
  std::size_t start = 0;
  std::size_t max_matches = 1;
  bool is_plain = false;
  bool takes_anchor = true;  // For gmatch, a leading ^ is an ordinary letter.
};

/// Returns the number of matches. It stops at an error in the pattern, as Lua will. `spend` is given the steps as they
/// are taken, and may throw.
std::size_t dry_run(const Search& search, const std::function<void(std::size_t steps)>& spend);

}  // namespace parlor::script
