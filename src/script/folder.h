// Reads Lua games from a disk. Each function throws BadValue with the path and the cause.
#pragma once

#include <algorithm>
#include <filesystem>

#include "parlor/game.h"

namespace parlor::script {

/// Names are in lower case, and texts are UTF-8 with LF, however they were saved.
struct GameFolder {
  std::string name;
  Files files;
  std::optional<File> test;

  bool has(std::string_view file) const { return std::ranges::count(files, file, &File::name) > 0; }
};

GameFolder read_game(const std::filesystem::path& folder);

/// Returns the subfolders that hold a game.lua or a routes.lua, sorted by name. If the folder itself holds one, it is
/// the only result.
std::vector<std::filesystem::path> find_games(const std::filesystem::path& folder);

/// Returns the last part of the path, even if the path ends in "." or "/".
std::string game_name(const std::filesystem::path& folder);

}  // namespace parlor::script
