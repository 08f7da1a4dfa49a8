// Keeps the secrets of the settings out of the log and out of stored errors, whatever a handler prints or throws.
#pragma once

#include <string>
#include <string_view>

namespace parlor {

/// Any thread may call these two. A secret stays hidden for as long as the process runs.
void hide_secret(const std::string& secret);
std::string without_secrets(std::string_view text);

}  // namespace parlor
