#pragma once

#include "host/content.h"

namespace parlor::cli {

/// Writes a starter game in "lua" or "cpp" into a folder, unless that would overwrite a file. Throws with the cause.
void write_new_game(const host::Content& compiled, const std::filesystem::path& folder, std::string_view language);

}  // namespace parlor::cli
