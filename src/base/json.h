// JSON exists only at the edge: inside the server every value is MessagePack.
#pragma once

#include <string>
#include <string_view>

#include "parlor/data.h"

namespace parlor {

std::string to_json(Node node);

/// Throws BadValue if the text is not JSON. The result still has to pass inspect().
Data from_json(std::string_view text);
/// The same, but a string that is not Unicode is left for inspect() to find, so that the rest can still be read.
Data from_json_with_any_text(std::string_view text);

}  // namespace parlor
