// JSON as the client's library, LitJson, spells it.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace parlor::dialects::landlord::litjson {

/// A .NET string may be null.
using String = std::optional<std::string>;

/// Returns exactly the bytes that LitJson writes for a string. They are all ASCII.
std::string literal(const String& text);

/// Returns the longest start of `text`, in whole characters, that takes at most `max_bytes` in a literal inside another
/// literal.
std::string cut_for_nesting(std::string_view text, std::size_t max_bytes);

}  // namespace parlor::dialects::landlord::litjson
