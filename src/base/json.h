// JSON exists only at the edge: inside the server every value is MessagePack.
#pragma once

#include <string>
#include <string_view>

#include "parlor/data.h"

namespace parlor {

std::string to_json(Node node);

/// Throws BadValue if the text is not JSON. The result still has to pass inspect().
Data from_json(std::string_view text);
/// This is like from_json(), but accepts a string that is not Unicode, so that the rest can still be read. inspect()
/// finds such a string.
Data from_json_with_any_text(std::string_view text);

}  // namespace parlor
