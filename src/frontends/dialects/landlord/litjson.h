// JSON as the client's library, LitJson, spells it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parlor::dialects::landlord::litjson {

/// A .NET string may be null.
using String = std::optional<std::string>;

/// The very bytes that LitJson writes for a string, which are all ASCII.
std::string literal(const String& text);

/// As much of the start of `text` as has at most `max_bytes` in a literal inside another literal, in whole characters.
std::string cut_for_nesting(std::string_view text, std::size_t max_bytes);

}  // namespace parlor::dialects::landlord::litjson
