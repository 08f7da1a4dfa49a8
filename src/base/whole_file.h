// These read and write a file's exact bytes. Each throws BadValue, which names the path.
#pragma once

#include <filesystem>

#include "parlor/game.h"

namespace parlor {

std::string read_whole_file(const std::filesystem::path& path);

/// Makes the folders that are missing. A file that already has those bytes is left alone, so that no editor or watcher
/// sees a change. Returns whether it wrote.
bool write_whole_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace parlor
