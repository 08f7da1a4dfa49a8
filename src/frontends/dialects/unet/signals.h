// Converts between messages and the data that the members of a relay room pass to each other. docs/dialects.md gives
// the forms.
#pragma once

#include "frontends/dialects/unet/frames.h"

namespace parlor::dialects::unet {

/// Returns the value in a body, or null for an empty body. Throws BadValue if it is not JSON, or is too long for a
/// frame.
Data parse_body(std::string_view body);

Message string_message(std::string_view text, Id string_id);

// Both throw BadValue.
Data to_signal(const Message& message, Id string_id);
Message from_signal(Node data, Id string_id);

}  // namespace parlor::dialects::unet
