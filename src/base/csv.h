#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlor {

struct CsvRecord {
  int line = 0;  // The line on which it starts, counted from 1.
  std::vector<std::string> cells{};
  bool unclosed = false;  // A quote was still open at the end of the text.
};

/// Splits by RFC 4180. Lines must end in LF. Cells lose the spaces around them, and empty records are left out.
std::vector<CsvRecord> split_csv(std::string_view text, char separator);

}  // namespace parlor
