#pragma once

#include <string>
#include <string_view>

namespace parlor::host {

/// Makes a settings file fit for the TOML parser, and leaves its strings as they are. A no-break space elsewhere, as
/// text copied from a web page has, becomes a space. Throws BadValue as "NAME:LINE: CAUSE" for a key with so many parts
/// that the parser, which recurses once for each, could run out of stack.
std::string prepare_toml(std::string_view name, std::string_view text);

}  // namespace parlor::host
