#pragma once

#include <string>
#include <string_view>

namespace parlor {

/// JavaScript and .NET write half of a surrogate pair, such as \ud83c, if a string was cut there, and strict parsers
/// refuse the whole JSON text for it. This puts `replacement` in place of each such escape.
std::string replace_lone_surrogates(std::string_view json, std::string_view replacement);

}  // namespace parlor
