// Files that people type or export: settings, scripts and tables.
#pragma once

#include <filesystem>
#include <string>

#include "parlor/data.h"

namespace parlor {

struct WrongEncoding : BadValue {
  using BadValue::BadValue;
};

/// Converts text with any line ends to UTF-8 with LF and no byte-order mark. A mark says that the text is UTF-8 or
/// UTF-16. Text without a mark has `unmarked_encoding`, which is a name that iconv knows. Throws WrongEncoding as
/// "NAME:LINE: CAUSE".
std::string typed_text(std::string_view name, std::string_view saved, const std::string& unmarked_encoding = "UTF-8");

/// Reads a file, and converts it as typed_text() does. Throws BadValue, whose message starts with the path.
std::string read_typed_file(const std::filesystem::path& path, std::size_t max_mebibytes,
                            const std::string& unmarked_encoding = "UTF-8");

/// Returns a hint for the end of an error message, if the line has something that only looks like ASCII, such as a
/// curly quote. Otherwise it returns an empty string.
std::string lookalike_in(std::string_view line);

/// Lines count from 1. A line past the end is empty.
std::string_view line_of(std::string_view text, std::size_t number);

}  // namespace parlor
