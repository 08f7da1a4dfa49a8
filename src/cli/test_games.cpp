#include "cli/test_games.h"

#include <fmt/core.h>

#include "base/log.h"
#include "host/settings.h"
#include "script/games.h"

namespace parlor::cli {
namespace {

void test_game(const host::Content& compiled, const std::filesystem::path& folder, const TestFlags& flags) {
  const script::GameFolder game = script::read_game(folder);
  const host::Content content = compiled.with_lua(folder, game);
  if (!game.has("game.lua"))
    return fmt::print("{} has no game to play. Its routes load; only `serve` runs their SQL.\n", game.name);
  const std::shared_ptr<const Rules> rules = content.games().at(game.name);
  testkit::UntypedPlan plan = script::lua_plan(rules, game.test);
  plan.seed = flags.seed;
  plan.playouts = flags.playouts;

  const testkit::Report report = [&] {
    const log::Output prints(log::Level::info);
    return testkit::run(rules, plan);
  }();
  if (!report.failure.empty()) throw host::SetupError(game.name + " fails: " + report.failure);
  fmt::print("{} passes: {} matches finished, {} commands applied and {} refused.\n", game.name,
             report.matches_finished, report.commands_applied, report.commands_refused);
  if (report.commands_applied == 0 && rules->schema().command)
    fmt::print("  No player's command was allowed. Give test.lua a function propose.\n");
  if (!plan.reshuffle)
    fmt::print("  Leaks were not looked for. If it has secrets, give test.lua a function reshuffle.\n");
}

}  // namespace

void test_games(const host::Content& compiled, const TestFlags& flags) {
  const std::vector<std::filesystem::path> folders = script::find_games(flags.folder);
  if (folders.empty())
    throw host::SetupError("neither " + flags.folder.string() + " nor a folder in it has a game.lua");
  for (const std::filesystem::path& folder : folders) test_game(compiled, folder, flags);
}

}  // namespace parlor::cli
