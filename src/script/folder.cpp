#include "script/folder.h"

#include <algorithm>
#include <cctype>

#include "base/text.h"
#include "base/typed_file.h"

namespace parlor::script {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_source_files = 256;
constexpr std::size_t max_source_mebibytes = 4;

[[noreturn]] void refuse_path(const fs::path& path, const std::string& cause) {
  throw BadValue(path.string() + ": " + cause);
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(letter & 0xff));
  return text;
}

/// Hidden files include .git, an editor's lock files, and what macOS leaves beside each file.
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

bool holds_game(const fs::path& folder) {
  bool holds_one = false;
  std::string text_file;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    const std::string name = in_lower_case(entry.path().filename().string());
    holds_one = holds_one || name == "game.lua" || name == "routes.lua";
    if (name == "game.lua.txt" || name == "routes.lua.txt") text_file = name;
  }
  if (text_file.empty()) return holds_one;
  refuse_path(folder, "has " + text_file + "; rename it to " + fs::path(text_file).stem().string() +
                          " (Windows may hide the .txt)");
}

void expect_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) refuse_path(folder, fs::exists(folder) ? "is not a folder" : "no such folder");
}

}  // namespace

std::string game_name(const fs::path& folder) {
  constexpr std::size_t max_name_characters = 32;
  const fs::path whole = fs::absolute(folder).lexically_normal();
  std::string name = (whole.has_filename() ? whole : whole.parent_path()).filename().string();
  if (!is_label(name, max_name_characters) || name.starts_with('.')) {
    refuse_path(folder, "a game is named after its folder, which needs 1 to 32 printable characters, and no dot first");
  }
  return name;
}

GameFolder read_game(const fs::path& folder) {
  expect_folder(folder);
  if (!holds_game(folder)) refuse_path(folder, "has no game.lua");
  GameFolder game{game_name(folder), {}, {}};
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    if (is_hidden(entry->path())) entry.disable_recursion_pending();
    const std::string name = in_lower_case(entry->path().lexically_relative(folder).generic_string());
    if (is_hidden(entry->path()) || !name.ends_with(".lua") || !entry->is_regular_file()) continue;
    bytes += entry->file_size();
    if (game.files.size() == max_source_files || bytes > max_source_mebibytes << 20) {
      refuse_path(folder, "a game has at most 256 Lua files, of 4 MiB together");
    }
    if (std::ranges::count(game.files, name, &File::name) > 0) {
      refuse_path(entry->path(), "another file has this name in another letter case");
    }
    game.files.push_back({name, read_typed_file(entry->path(), max_source_mebibytes)});
  }
  std::ranges::sort(game.files, {}, &File::name);
  if (const auto test = std::ranges::find(game.files, "test.lua", &File::name); test != game.files.end()) {
    game.test = std::move(*test);
    game.files.erase(test);
  }
  return game;
}

std::vector<fs::path> find_games(const fs::path& folder) {
  expect_folder(folder);
  if (holds_game(folder)) return {folder};
  std::vector<fs::path> games;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (entry.is_directory() && !is_hidden(entry.path()) && holds_game(entry.path())) games.push_back(entry.path());
  }
  std::ranges::sort(games);
  return games;
}

}  // namespace parlor::script
