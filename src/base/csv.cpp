#include "base/csv.h"

#include <algorithm>
#include <array>
#include <optional>

namespace parlor {
namespace {

constexpr std::array<std::string_view, 4> spaces{" ", "\t", "\n", "\u00a0"};

/// `quoted` is how many of its first bytes stood between quotes.
std::string finished_cell(std::string_view cell, std::optional<std::size_t> quoted) {
  if (!quoted || trim_spaces(cell).empty()) return std::string(trim_spaces(cell));
  return std::string(cell.substr(0, std::max(*quoted, trim_right_spaces(cell).size())));
}

}  // namespace

std::string_view trim_right_spaces(std::string_view text) {
  for (;;) {
    const auto space = std::ranges::find_if(spaces, [&](std::string_view one) { return text.ends_with(one); });
    if (space == spaces.end()) return text;
    text.remove_suffix(space->size());
  }
}

std::string_view trim_spaces(std::string_view text) {
  for (;;) {
    const auto space = std::ranges::find_if(spaces, [&](std::string_view one) { return text.starts_with(one); });
    if (space == spaces.end()) return trim_right_spaces(text);
    text.remove_prefix(space->size());
  }
}

std::vector<CsvRecord> split_csv(std::string_view text, char separator) {
  std::vector<CsvRecord> records;
  CsvRecord record{1};
  std::string cell;
  std::optional<std::size_t> quoted;
  const auto end_cell = [&] {
    record.cells.push_back(finished_cell(cell, quoted));
    cell.clear();
    quoted.reset();
  };
  const auto end_record = [&](int next_line) {
    end_cell();
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (!record.cells.empty()) records.push_back(std::move(record));
    record = {next_line};
  };

  int line = 1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    if (letter == '\n') ++line;
    if (record.unclosed) {
      record.unclosed = letter != '"' || text.substr(index).starts_with("\"\"");
      if (record.unclosed) cell += text[letter == '"' ? ++index : index];
      quoted = cell.size();
    } else if (letter == '"' && trim_right_spaces(cell).empty()) {
      record.unclosed = true;
      cell.clear();
    } else if (letter == separator) {
      end_cell();
    } else if (letter == '\n') {
      end_record(line);
    } else {
      cell += letter;
    }
  }
  end_record(line);
  return records;
}

}  // namespace parlor
