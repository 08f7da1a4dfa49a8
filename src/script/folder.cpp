#include "script/folder.h"

#include <algorithm>
#include <cctype>
#include <regex>

#include "base/text.h"
#include "base/typed_file.h"
#include "base/whole_file.h"
#include "script/csharp/csharp_rules.h"

namespace parlor::script {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_source_files = 256;
constexpr std::size_t max_source_mebibytes = 4;
constexpr std::size_t max_assembly_mebibytes = 8;

[[noreturn]] void refuse_path(const fs::path& path, const std::string& cause) {
  throw BadValue(path.string() + ": " + cause);
}

std::string in_lower_case(std::string text) {
  for (char& letter : text) letter = static_cast<char>(std::tolower(letter & 0xff));
  return text;
}

/// Hidden files include .git, an editor's lock files, and what macOS leaves beside each file.
bool is_hidden(const fs::path& path) { return path.filename().string().starts_with('.'); }

bool holds_lua(const fs::path& folder) {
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

bool holds_assembly(const fs::path& folder) {
  std::error_code is_unreadable;
  return fs::exists(folder / csharp::assembly_file, is_unreadable);
}

/// Returns whether a C# file directly in the folder has that text. The file's encoding is not checked yet, so the zeros
/// of UTF-16 are left out.
bool has_csharp_with(const fs::path& folder, const std::regex& text) {
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (is_hidden(entry.path()) || in_lower_case(entry.path().extension().string()) != ".cs") continue;
    if (!entry.is_regular_file() || entry.file_size() > max_source_mebibytes << 20) continue;
    std::string bytes = read_whole_file(entry.path());
    std::erase(bytes, '\0');
    if (std::regex_search(bytes, text)) return true;
  }
  return false;
}

bool is_named_for_handlers(const fs::path& path) {
  const std::string name = in_lower_case(path.filename().string());
  return name == "server" || name == "server~";
}

/// A client's scripts and generated types may lie beside the games, so C# alone does not make a game.
bool holds_csharp(const fs::path& folder) {
  static const std::regex rules(R"(\b(Game|Turn|Tick|World|Frame)Rules ?<)");
  static const std::regex handlers(R"(\bParlor\.Server\b)");
  if (has_csharp_with(folder, rules)) return true;
  for (const fs::directory_entry& entry :
       fs::directory_iterator(folder, fs::directory_options::skip_permission_denied)) {
    if (is_named_for_handlers(entry.path()) && entry.is_directory() && has_csharp_with(entry.path(), handlers))
      return true;
  }
  return false;
}

bool holds_game(const fs::path& folder) { return holds_lua(folder) || holds_assembly(folder) || holds_csharp(folder); }

/// Returns the files with that ending, sorted by name. It leaves out the subfolders in `skipped`.
Files read_sources(const fs::path& folder, std::string_view ending, const std::vector<std::string>& skipped = {}) {
  Files files;
  std::set<std::string> names;
  std::uintmax_t bytes = 0;
  for (fs::recursive_directory_iterator entry(folder), end; entry != end; ++entry) {
    const std::string name = entry->path().lexically_relative(folder).generic_string();
    const bool is_skipped = is_hidden(entry->path()) || std::ranges::count(skipped, in_lower_case(name)) > 0;
    if (is_skipped) entry.disable_recursion_pending();
    if (is_skipped || !in_lower_case(name).ends_with(ending) || !entry->is_regular_file()) continue;
    bytes += entry->file_size();
    if (files.size() == max_source_files || bytes > max_source_mebibytes << 20)
      refuse_path(folder, "a game has at most 256 source files, of 4 MiB together");
    if (!names.insert(in_lower_case(name)).second)
      refuse_path(entry->path(), "another file has this name in another letter case");
    files.push_back({name, read_typed_file(entry->path(), max_source_mebibytes)});
  }
  std::ranges::sort(files, {}, [](const File& file) { return in_lower_case(file.name); });
  return files;
}

void read_lua(GameFolder& game) {
  for (File& file : read_sources(game.path, ".lua")) {
    file.name = in_lower_case(file.name);
    Files& part = file.name == "test.lua" ? game.tests : game.files;
    part.push_back(std::move(file));
  }
}

/// An editor's build may have left its own C# in bin and obj.
void read_csharp(GameFolder& game) {
  game.form = GameFolder::Form::csharp;
  for (File& file : read_sources(game.path, ".cs", {in_lower_case(generated_folder), "bin", "obj"})) {
    const std::string name = in_lower_case(file.name);
    Files& part = name.starts_with("tests/") || name.starts_with("tests~/") ? game.tests : game.files;
    part.push_back(std::move(file));
  }
}

void read_assembly(GameFolder& game) {
  const fs::path assembly = game.path / csharp::assembly_file;
  if (fs::file_size(assembly) > max_assembly_mebibytes << 20) refuse_path(assembly, "a built game is at most 8 MiB");
  game.form = GameFolder::Form::built;
  game.files = {{csharp::assembly_file, read_whole_file(assembly)}};
}

void expect_folder(const fs::path& folder) {
  if (!fs::is_directory(folder)) refuse_path(folder, fs::exists(folder) ? "is not a folder" : "no such folder");
  std::error_code error;
  const fs::directory_iterator first(folder, error);
  if (error) refuse_path(folder, "cannot be read: " + error.message() + "; give this user the right to read it");
}

bool may_be_read(const fs::path& file) {
  const std::string name = in_lower_case(file.filename().string());
  return name.ends_with(".lua") || name.ends_with(".lua.txt") || name.ends_with(".cs") || name == csharp::assembly_file;
}

/// Windows finds a folder under any letter case. A game must have one name however that was typed.
std::string name_on_disk(const fs::path& path) {
  std::string typed = path.filename().string();
  std::error_code unknown;
  if (!fs::exists(path, unknown)) return typed;
  std::string similar = typed;
  for (const fs::directory_entry& entry : fs::directory_iterator(path.parent_path(), unknown)) {
    std::string name = entry.path().filename().string();
    if (name == typed) return typed;
    if (fold(name) == fold(typed)) similar = std::move(name);
  }
  return similar;
}

}  // namespace

std::string GameFolder::digest() const { return parlor::digest(encode(files).encoded()); }

std::string game_name(const fs::path& folder) {
  constexpr std::size_t max_name_characters = 32;
  const fs::path whole = fs::absolute(folder).lexically_normal();
  std::string name = name_on_disk(whole.has_filename() ? whole : whole.parent_path());
  if (!is_label(name, max_name_characters) || name.starts_with('.')) {
    refuse_path(folder, "a game is named after its folder, which needs 1 to 32 printable characters, and no dot first");
  }
  return name;
}

GameFolder read_game(const fs::path& folder) {
  expect_folder(folder);
  GameFolder game{game_name(folder), folder};
  if (holds_lua(folder)) {
    read_lua(game);
  } else if (holds_assembly(folder)) {
    read_assembly(game);
  } else {
    read_csharp(game);
  }
  if (game.files.empty()) refuse_path(folder, "has no game.lua, and no C#");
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

/// A folder of games may be a part of a Unity project, so this does not go deep where there is no game.
std::vector<fs::path> files_to_watch(const fs::path& folder, const std::set<fs::path>& games) {
  std::vector<fs::path> files;
  const auto search = [&](const fs::path& start) {
    const bool is_game = games.contains(start);
    for (fs::recursive_directory_iterator entry(start, fs::directory_options::skip_permission_denied), end;
         entry != end; ++entry) {
      const bool is_skipped = is_hidden(entry->path());
      if (is_skipped || !(is_game || is_named_for_handlers(entry->path()))) entry.disable_recursion_pending();
      if (!is_skipped && may_be_read(entry->path())) files.push_back(entry->path());
    }
  };
  search(folder);
  if (games.contains(folder)) return files;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    if (!is_hidden(entry.path()) && entry.is_directory()) search(entry.path());
  }
  return files;
}

}  // namespace parlor::script
