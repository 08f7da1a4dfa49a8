#include "cli/build_games.h"

#include <iostream>

#include "base/whole_file.h"
#include "host/settings.h"
#include "script/csharp/built_game.h"
#include "script/csharp/compiler.h"

namespace parlor::cli {
namespace {

Files files_to_deploy(const script::GameFolder& game) {
  if (game.form == script::GameFolder::Form::lua) return game.files;
  if (game.form == script::GameFolder::Form::built) return script::csharp::built_game(game.files.front().text);
  return script::csharp::built_game(script::csharp::compile(game).assembly);
}

/// A folder with an assembly is served as that assembly, so one among the sources would hide all later edits.
void expect_no_sources(const std::filesystem::path& target, const script::GameFolder& game) {
  if (!std::filesystem::exists(target) || !std::filesystem::equivalent(target, game.path)) return;
  throw host::SetupError(target.string() + " has the game's sources; give --out another folder");
}

}  // namespace

void build_games(const host::Content& compiled, const std::filesystem::path& folder, const std::filesystem::path& out) {
  std::vector<script::GameFolder> games;
  for (const std::filesystem::path& path : script::find_games(folder)) {
    games.push_back(script::read_game(path));
    expect_no_sources(out / games.back().name, games.back());
  }
  if (games.empty())
    throw host::SetupError("neither " + folder.string() + " nor a folder in it has " + script::signs_of_a_game);
  compiled.with_games(folder);

  for (const script::GameFolder& game : games) {
    for (const File& file : files_to_deploy(game)) write_whole_file(out / game.name / file.name, file.text);
    std::cout << "Wrote " << (out / game.name).string() << '\n';
  }
  std::cout << "\nTo serve it:\n\n  parlor serve --games " << out << '\n';
}

}  // namespace parlor::cli
