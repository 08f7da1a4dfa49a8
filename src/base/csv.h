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

/// RFC 4180, in text whose lines end in LF. Cells lose the spaces around them, and empty records are left out.
std::vector<CsvRecord> split_csv(std::string_view text, char separator);

}  // namespace parlor
