#pragma once

#include "host/content.h"

namespace parlor::cli {

/// Writes a subfolder of `out` for each game in `folder`, which a server takes as its --games with no .NET SDK. Lua is
/// copied. Nothing is written unless all the games load. Throws SetupError.
void build_games(const host::Content& compiled, const std::filesystem::path& folder, const std::filesystem::path& out);

}  // namespace parlor::cli
