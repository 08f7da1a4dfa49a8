#include "cli/test_games.h"

#include <fmt/core.h>

#include "base/log.h"
#include "cli/scratch/database.h"
#include "cli/scratch/scratch_server.h"
#include "host/settings.h"
#include "script/test_plans.h"

namespace parlor::cli {
namespace {

/// Says how a test in one language can get further.
struct TestHints {
  std::string_view propose;
  std::string_view options;
  std::string_view reshuffle;
  std::string_view answer;
  std::string_view refusals;
};

constexpr TestHints lua_hints{
    .propose = "Give test.lua a function propose.",
    .options = "Give test.lua options that make a match short.",
    .reshuffle = "If it has secrets, give test.lua a function reshuffle.",
    .answer = "Give test.lua a function answer.",
    .refusals = "Give test.lua prepare or args.",
};

constexpr TestHints csharp_hints{
    .propose = "Override Propose of GameTest, in the folder Tests.",
    .options = "Override Options of GameTest, in the folder Tests, to make a match short.",
    .reshuffle = "If it has secrets, override Reshuffle of GameTest, in the folder Tests.",
    .answer = "Override Answer in the test class.",
    .refusals = "Override Prepare or FixArguments in the test class.",
};

/// One folder, which has a game, handlers, or both.
struct TestedFolder {
  std::string name;
  TestHints hints;
  std::shared_ptr<const Rules> rules{};
  testkit::UntypedPlan plan{};
  std::optional<script::HandlerPlan> handlers{};
};

/// This also makes the folder's tables.
TestedFolder set_up_test(const host::Content& content, const std::filesystem::path& path, store::Sql& sql,
                         const TestFlags& flags) {
  const script::GameFolder files = script::read_game(path);
  TestedFolder folder{files.name, files.form == script::GameFolder::Form::lua ? lua_hints : csharp_hints};
  try {
    const script::TestPlans plans(files);
    if (content.games().contains(files.name)) {
      folder.rules = content.games().at(files.name);
      folder.plan = plans.game_plan(folder.rules);
    }
    const int seats = folder.rules ? folder.rules->seats(folder.plan.options.node()).max : Info().seats;
    if (!flags.skips_routes) folder.handlers = plans.handler_plan(seats, scratch::caller_ids());
    if (folder.handlers) scratch::add_tables(sql, folder.handlers->tables);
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

void print_frames_report(const TestedFolder& folder, const testkit::Report& report) {
  fmt::print("{} passes: {} matches finished in {} frames.\n", folder.name, report.matches_finished, report.frames_run);
  if (report.matches_finished == report.matches_ended_by_leavers)
    fmt::print(
        "  No match was played to its end. Override Options of FrameTest, in the folder Tests, to make a match "
        "short.\n");
}

void print_game_report(const TestedFolder& folder, const testkit::Report& report) {
  if (folder.rules->info().frame_sync) return print_frames_report(folder, report);
  fmt::print("{} passes: {} matches finished, {} commands applied and {} refused.\n", folder.name,
             report.matches_finished, report.commands_applied, report.commands_refused);
  if (report.commands_applied == 0 && folder.rules->schema().command)
    fmt::print("  No player's command was allowed. {}\n", folder.hints.propose);
  if (report.matches_finished == report.matches_ended_by_leavers && folder.rules->info().has_matches())
    fmt::print("  No match was played to its end. {}\n", folder.hints.options);
  if (!folder.plan.reshuffle) fmt::print("  Leaks were not looked for. {}\n", folder.hints.reshuffle);
}

void print_handler_report(const script::HandlerPlan& plan, const scratch::Tally& tally, const TestHints& hints) {
  for (const std::string& line : tally.report(hints.refusals)) fmt::print("  {}\n", line);
  if (!plan.routes.replies.empty() && !plan.answer) fmt::print("  No request got a reply. {}\n", hints.answer);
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
  if (folder.handlers) print_handler_report(*folder.handlers, tally, folder.hints);
}

}  // namespace

void test_games(const host::Content& compiled, const TestFlags& flags) {
  const std::vector<std::filesystem::path> paths = script::find_games(flags.folder);
  if (paths.empty())
    throw host::SetupError("neither " + flags.folder.string() + " nor a folder in it has " + script::signs_of_a_game);
  host::Content content = compiled;
  content.begin_editing([](const auto&, const auto&) {});  // Only code for a debugger has exact lines in its errors.
  content = content.with_games(flags.folder);

  // All tables are made first, since the handlers of one folder may use those of another.
  const std::unique_ptr<store::Sql> sql =
      scratch::make_database(flags.skips_routes ? std::vector<std::string>() : compiled.handlers().tables());
  std::vector<TestedFolder> folders;
  for (const std::filesystem::path& path : paths) folders.push_back(set_up_test(content, path, *sql, flags));
  for (const TestedFolder& folder : folders) test_folder(content, folder, *sql, flags);
}

}  // namespace parlor::cli
