#include "base/csv.h"

#include <algorithm>
#include <boost/algorithm/string/trim.hpp>

namespace parlor {

std::vector<CsvRecord> split_csv(std::string_view text, char separator) {
  std::vector<CsvRecord> records;
  CsvRecord record{1, {""}};
  const auto end_record = [&](int next_line) {
    for (std::string& cell : record.cells) boost::trim_if(cell, boost::is_any_of(" \t\n"));
    while (!record.cells.empty() && record.cells.back().empty()) record.cells.pop_back();
    if (!record.cells.empty()) records.push_back(std::move(record));
    record = {next_line, {""}};
  };

  int line = 1;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const char letter = text[index];
    std::string& cell = record.cells.back();
    if (letter == '\n') ++line;
    if (record.unclosed) {
      const bool is_doubled_quote = text.substr(index).starts_with("\"\"");
      if (is_doubled_quote) ++index;
      record.unclosed = letter != '"' || is_doubled_quote;
      if (record.unclosed) cell += letter;
    } else if (letter == '"' && std::ranges::all_of(cell, [](char before) { return before == ' '; })) {
      record.unclosed = true;
    } else if (letter == separator) {
      record.cells.emplace_back();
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
