#pragma once

#include <string>
#include <string_view>

namespace parlor::cli {

/// Prepares a settings file for the TOML parser. No-break spaces, which text from a web page often has, become spaces,
/// except inside strings. Throws BadValue as "NAME:LINE: CAUSE" for a key with so many parts that the parser, which
/// recurses once for each, could run out of stack.
std::string prepare_toml(std::string_view name, std::string_view text);

}  // namespace parlor::cli
