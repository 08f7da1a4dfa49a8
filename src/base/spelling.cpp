#include "base/spelling.h"

#include <algorithm>

#include "base/text.h"

namespace parlor {
namespace {

/// Returns the same text for "onTimer", "On timer" and "on_timer".
std::string letters_of(std::string_view name) {
  constexpr std::size_t max_bytes = 128;  // The time to compare grows with the square of this.
  std::string letters = fold(std::string(name.substr(0, max_bytes)));
  std::erase_if(letters, [](char letter) { return letter == '_' || letter == '-' || letter == ' '; });
  return letters;
}

/// Counts one for each letter that is added, dropped or changed, and one for two letters that swap places.
std::size_t edit_distance(std::string_view one, std::string_view other) {
  std::vector edits(one.size() + 1, std::vector<std::size_t>(other.size() + 1));
  for (std::size_t row = 0; row <= one.size(); ++row) {
    for (std::size_t column = 0; column <= other.size(); ++column) {
      std::size_t& fewest = edits[row][column] = row + column;
      if (row == 0 || column == 0) continue;
      const std::size_t changed = edits[row - 1][column - 1] + (one[row - 1] == other[column - 1] ? 0 : 1);
      fewest = std::min({changed, edits[row - 1][column] + 1, edits[row][column - 1] + 1});
      if (row > 1 && column > 1 && one[row - 1] == other[column - 2] && one[row - 2] == other[column - 1])
        fewest = std::min(fewest, edits[row - 2][column - 2] + 1);
    }
  }
  return edits.back().back();
}

}  // namespace

std::optional<std::string> nearest_name(std::string_view typed, const std::vector<std::string>& names) {
  constexpr std::size_t letters_per_edit = 3;
  const std::string given = letters_of(typed);
  std::optional<std::string> nearest;
  std::size_t fewest = SIZE_MAX;
  for (const std::string& name : names) {
    const std::string right = letters_of(name);
    const std::size_t edits = edit_distance(given, right);
    const std::size_t shorter = std::min(given.size(), right.size());
    const bool is_stem = shorter >= letters_per_edit && (given.starts_with(right) || right.starts_with(given));
    if (edits < fewest && (is_stem || edits <= shorter / letters_per_edit)) {
      fewest = edits;
      nearest = name;
    }
  }
  return nearest;
}

std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names) {
  const std::optional<std::string> nearest = nearest_name(typed, names);
  return nearest ? "; did you mean " + *nearest + "?" : "";
}

}  // namespace parlor
