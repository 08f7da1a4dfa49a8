// Files that people type or export: settings, scripts and tables.
#pragma once

#include <filesystem>
#include <string>

#include "parlor/data.h"

namespace parlor {

struct WrongEncoding : BadValue {
  using BadValue::BadValue;
};

/// As UTF-8 with LF and no byte-order mark, from text with any line ends. A mark says that it is UTF-8 or UTF-16, and
/// other text has the encoding that is given, by iconv's name for it. Throws WrongEncoding as "NAME:LINE: CAUSE".
std::string typed_text(std::string_view name, std::string_view saved, const std::string& unmarked_encoding = "UTF-8");

/// The same for a file on a disk. Throws BadValue, which starts with the path.
std::string read_typed_file(const std::filesystem::path& path, std::size_t max_mebibytes,
                            const std::string& unmarked_encoding = "UTF-8");

/// To end a complaint about this line with: what in it only looks like ASCII, such as a curly quote. Or nothing.
std::string lookalike_in(std::string_view line);

/// Lines count from 1. Empty past the end.
std::string_view line_of(std::string_view text, std::size_t number);

}  // namespace parlor
