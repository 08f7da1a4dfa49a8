// Reads games from a disk. Each function throws BadValue with the path and the cause.
#pragma once

#include <algorithm>
#include <filesystem>
#include <set>

#include "parlor/game.h"

namespace parlor::script {

/// Texts are UTF-8 with LF, however they were saved. The names of Lua files are in lower case.
struct GameFolder {
  enum class Form { lua, csharp, built };

  std::string name;
  std::filesystem::path path;
  Form form = Form::lua;
  Files files{};
  Files tests{};  // These are test.lua, or the files under Tests.

  bool has(std::string_view file) const { return std::ranges::count(files, file, &File::name) > 0; }
  /// The tests are no part of it.
  std::string digest() const;
};

/// Parlor writes this subfolder of a C# game, for Unity, and never reads it.
inline constexpr const char* generated_folder = "Generated";

/// This ends a sentence that says that a folder has no game.
inline constexpr const char* signs_of_a_game =
    "a game.lua, or a C# class that derives from TurnRules, TickRules, FrameRules, WorldRules or GameRules";

GameFolder read_game(const std::filesystem::path& folder);

/// Returns the subfolders that hold a game or handlers, sorted by name. If the folder itself holds one, it is the only
/// result.
std::vector<std::filesystem::path> find_games(const std::filesystem::path& folder);

/// Returns the files that find_games() may read, and those that read_game() may read of `games`. It opens none.
std::vector<std::filesystem::path> files_to_watch(const std::filesystem::path& folder,
                                                  const std::set<std::filesystem::path>& games);

/// Returns the last part of the path, even if the path ends in "." or "/".
std::string game_name(const std::filesystem::path& folder);

}  // namespace parlor::script
