#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlor {

struct CsvRecord {
  int line = 0;  // where it starts, from 1
  std::vector<std::string> cells{};
  bool unclosed = false;  // a quote ran to the end of the text
};

/// Without the spaces, tabs, line ends and no-break spaces at its ends.
std::string_view trim_spaces(std::string_view text);
std::string_view trim_right_spaces(std::string_view text);

/// RFC 4180, in text whose lines end in LF. A cell loses the spaces around it, but not those between its quotes, unless
/// they are all that it has. Empty records are left out.
std::vector<CsvRecord> split_csv(std::string_view text, char separator);

}  // namespace parlor
