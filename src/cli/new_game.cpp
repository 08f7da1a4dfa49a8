#include "cli/new_game.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <iostream>

#include "base/json.h"
#include "host/embedded.h"
#include "host/settings.h"
#include "script/folder.h"

namespace parlor::cli {
namespace {

/// Throws if a file would be overwritten. This ignores letter case, since that is how a game's files are found.
void expect_no_overwrite(const Files& files, const std::filesystem::path& folder) {
  if (!std::filesystem::exists(folder)) return;
  if (!std::filesystem::is_directory(folder)) throw host::SetupError(folder.string() + " is not a folder");
  for (const std::filesystem::directory_entry& entry : std::filesystem::directory_iterator(folder)) {
    for (const File& file : files) {
      if (!boost::iequals(entry.path().filename().string(), file.name.substr(0, file.name.find('/')))) continue;
      throw host::SetupError(entry.path().string() + " exists, so nothing was written; name a new folder");
    }
  }
}

}  // namespace

void write_new_game(const host::Content& compiled, const std::filesystem::path& folder, std::string_view language) {
  const std::string name = script::game_name(folder);
  compiled.expect_free_name(folder, name);
  const bool is_lua = language == "lua";
  const Files files = host::as_files(is_lua ? host::lua_starter() : host::cpp_starter());
  expect_no_overwrite(files, folder);
  for (const File& file : files) {
    const std::filesystem::path path = folder / file.name;
    std::error_code reported_below;
    std::filesystem::create_directories(path.parent_path(), reported_below);
    const std::string text = boost::replace_all_copy(file.text, "GAME_NAME", to_json(encode(name).node()));
    if (!(std::ofstream(path) << text << std::flush)) throw host::SetupError("cannot write " + path.string());
  }
  std::cout << "Wrote the game " << name << ". Its rules are in " << (is_lua ? "game.lua" : "game.h")
            << ". To play it:\n\n";
  if (is_lua) {
    std::cout << "  parlor serve --games " << folder << " --watch\n";
  } else {
    std::cout << "  cd " << folder << " && cmake -B build && cmake --build build && build/server serve\n";
  }
}

}  // namespace parlor::cli
