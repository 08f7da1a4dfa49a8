// Every target reads its input as a script, so that a seed can be read and a mutation spoils only one step:
//
//   HEADING
//   >WHO VERB PAYLOAD
//   >WHO VERB PAYLOAD
//
// A payload is any bytes. No input is an error: a word that names no choice still picks one.
#pragma once

#include <algorithm>
#include <numeric>
#include <string_view>
#include <vector>

#include "base/text.h"

namespace parlor::fuzz {

/// Takes what comes before the first `separator`, or all.
inline std::string_view take_until(std::string_view& text, std::string_view separator) {
  const std::string_view taken = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(taken.size() + separator.size(), text.size()));
  return taken;
}

/// Takes a byte as a number below `count`. A digit is itself, and the end is 0.
inline std::size_t take_choice(std::string_view& text, std::size_t count) {
  if (text.empty()) return 0;
  const auto choice = static_cast<unsigned char>(text.front() - '0');
  text.remove_prefix(1);
  return choice % count;
}

struct Step {
  std::size_t who = 0;   // It is 0 to 3.
  bool hurried = false;  // This is written as a `who` of 4 to 7. The next step then does not wait.
  std::string_view verb;
  std::string_view payload;

  /// Returns the row that has the verb as its `name`, or else any row.
  template <class Table>
  const auto& pick(const Table& table) const {
    const auto named = std::ranges::find(table, verb, &Table::value_type::name);
    const std::span letters = bytes_of(verb);
    return named != table.end() ? *named : table[std::accumulate(letters.begin(), letters.end(), 0U) % table.size()];
  }
};

struct Script {
  static constexpr std::size_t clients = 4;

  explicit Script(std::string_view input) {
    if (input.ends_with('\n')) input.remove_suffix(1);
    heading = take_until(input, "\n>");
    while (!input.empty()) {
      std::string_view rest = take_until(input, "\n>");
      std::string_view who = take_until(rest, " ");
      const std::size_t number = take_choice(who, 2 * clients);
      const std::string_view verb = take_until(rest, " ");
      steps.push_back({number % clients, number >= clients, verb, rest});
    }
  }

  /// Each letter of the heading turns something on.
  bool has(char letter) const { return heading.find(letter) != std::string_view::npos; }

  std::string_view heading;
  std::vector<Step> steps;
};

}  // namespace parlor::fuzz
