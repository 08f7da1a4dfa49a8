#include "cli/test_games.h"

#include <fmt/core.h>

#include "base/log.h"
#include "cli/scratch/database.h"
#include "cli/scratch/scratch_server.h"
#include "host/settings.h"
#include "script/games.h"

namespace parlor::cli {
namespace {

/// One Lua folder, which has a game, handlers, or both.
struct TestedFolder {
  std::string name;
  std::shared_ptr<const Rules> rules{};
  testkit::UntypedPlan plan{};
  std::optional<script::HandlerPlan> handlers{};
};

/// This also makes the folder's tables.
TestedFolder set_up_test(const host::Content& content, const std::filesystem::path& path, store::Sql& sql,
                         const TestFlags& flags) {
  const script::GameFolder files = script::read_game(path);
  TestedFolder folder{files.name};
  try {
    if (files.has("game.lua")) {
      folder.rules = content.games().at(files.name);
      folder.plan = script::lua_plan(folder.rules, files.tests);
    }
    if (files.has("routes.lua") && !flags.skips_routes) {
      const int seats = folder.rules ? folder.rules->seats(folder.plan.options.node()).max : Info().seats;
      folder.handlers = script::lua_handler_plan(files, seats, scratch::caller_ids());
      scratch::add_tables(sql, folder.handlers->tables);
    }
  } catch (const BadValue& error) {
    throw host::SetupError(folder.name + " fails: " + error.what());
  }
  return folder;
}

void play_with_handlers(const TestedFolder& folder, const scratch::Bench& bench, testkit::Playout& playout,
                        testkit::Report& report) {
  scratch::ScratchServer server(bench, folder.name, playout);
  // A route may be needed to get a seat, or may stand in the way of one.
  if (playout.random.below(2) == 0) server.run_routes_and_jobs();
  if (folder.rules) testkit::play_room(folder.rules, folder.plan, &server, playout, report);
  server.run_routes_and_jobs();
  server.run_routes_and_jobs();
}

void print_game_report(const TestedFolder& folder, const testkit::Report& report) {
  fmt::print("{} passes: {} matches finished, {} commands applied and {} refused.\n", folder.name,
             report.matches_finished, report.commands_applied, report.commands_refused);
  if (report.commands_applied == 0 && folder.rules->schema().command)
    fmt::print("  No player's command was allowed. Give test.lua a function propose.\n");
  if (report.matches_finished == report.matches_ended_by_leavers && folder.rules->info().has_matches())
    fmt::print("  No match was played to its end. Give test.lua options that make a match short.\n");
  if (!folder.plan.reshuffle)
    fmt::print("  Leaks were not looked for. If it has secrets, give test.lua a function reshuffle.\n");
}

void print_handler_report(const script::HandlerPlan& plan, const scratch::Tally& tally) {
  for (const std::string& line : tally.report()) fmt::print("  {}\n", line);
  if (!plan.routes.replies.empty() && !plan.answer)
    fmt::print("  No request got a reply. Give test.lua a function answer.\n");
  if (!plan.routes.messages.empty()) fmt::print("  The handlers of dialects' messages were not run.\n");
}

void test_folder(const host::Content& content, const TestedFolder& folder, store::Sql& sql, const TestFlags& flags) {
  if (!folder.rules && !folder.handlers) return fmt::print("{} has no game to play. Its routes load.\n", folder.name);
  testkit::Report report;
  scratch::Tally tally;
  if (folder.handlers) scratch::expect_handlers(tally, folder.handlers->routes);
  {
    const log::Output prints(log::Level::info);
    report.failure = testkit::for_each_seed(flags.seed, flags.playouts, [&](testkit::Playout& playout) {
      if (folder.handlers) {
        play_with_handlers(folder, {sql, content.handlers(), *folder.handlers, tally}, playout, report);
      } else {
        testkit::play_room(folder.rules, folder.plan, nullptr, playout, report);
      }
    });
  }
  if (!report.failure.empty()) throw host::SetupError(folder.name + " fails: " + report.failure);

  if (folder.rules) {
    print_game_report(folder, report);
  } else {
    fmt::print("{} passes. It has no game to play.\n", folder.name);
  }
  if (folder.handlers) print_handler_report(*folder.handlers, tally);
}

}  // namespace

void test_games(const host::Content& compiled, const TestFlags& flags) {
  const std::vector<std::filesystem::path> paths = script::find_games(flags.folder);
  if (paths.empty())
    throw host::SetupError("neither " + flags.folder.string() + " nor a folder in it has " + script::signs_of_a_game);
  const host::Content content = compiled.with_games(flags.folder);

  // All tables are made first, since the handlers of one folder may use those of another.
  const std::unique_ptr<store::Sql> sql =
      scratch::make_database(flags.skips_routes ? std::vector<std::string>() : compiled.handlers().tables());
  std::vector<TestedFolder> folders;
  for (const std::filesystem::path& path : paths) folders.push_back(set_up_test(content, path, *sql, flags));
  for (const TestedFolder& folder : folders) test_folder(content, folder, *sql, flags);
}

}  // namespace parlor::cli
