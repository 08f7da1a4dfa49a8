#pragma once

#include <optional>
#include <string>
#include <vector>

namespace parlor {

/// Returns the name that `typed` is most likely a typo for. That name may differ in letter case, in separators, by a
/// few keystrokes, or by a longer or shorter ending.
std::optional<std::string> nearest_name(std::string_view typed, const std::vector<std::string>& names);

/// Returns "; did you mean NAME?" for the end of an error message, or an empty string.
std::string did_you_mean(std::string_view typed, const std::vector<std::string>& names);

}  // namespace parlor
