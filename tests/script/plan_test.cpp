#include <cstring>
#include <fstream>
#include <iterator>
#include <sstream>

#include "script/folder.h"
#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

testkit::Report kit_report(const std::shared_ptr<const Rules>& rules, const std::optional<File>& test = {}) {
  testkit::UntypedPlan plan = script::lua_plan(rules, test ? Files{*test} : Files());
  plan.playouts = 3;
  return testkit::run(rules, plan);
}

std::string whole_file(const char* path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(LuaStarter, PassesTheKitWithItsTestAndWithout) {
  const script::GameFolder starter = script::read_game("sdk/lua/starter");
  for (const std::optional<File>& test : {std::optional(starter.tests.at(0)), std::optional<File>()}) {
    const testkit::Report report = kit_report(script::lua_rules(starter.name, starter.files), test);
    EXPECT_EQ(report.failure, "");
    EXPECT_GT(report.matches_finished, 10);
    EXPECT_GT(report.commands_refused, 10);
  }
}

TEST(LuaStarter, IsShort) {
  const std::string game = whole_file("sdk/lua/starter/game.lua");
  EXPECT_LE(std::ranges::count(game, '\n'), 60);
}

TEST(LuaStarter, TheAnnotationsAndTheManualNameTheWholeApi) {
  const std::string annotations = whole_file("sdk/lua/starter/.parlor/annotations.lua");
  const std::string manual = whole_file("docs/lua.md");
  std::istringstream functions(
      output_of("state.out = '' for name in pairs(room) do state.out = state.out .. ' ' .. name end"));
  for (std::string name; functions >> name;) {
    EXPECT_THAT(annotations, HasSubstr("function room." + name + "("));
    EXPECT_THAT(manual, HasSubstr("`room." + name));
  }
  const std::string complaint = error_of("", "game.unknown = 1");
  const std::size_t start = complaint.find("apply");
  std::istringstream keys(complaint.substr(start));
  for (std::string key; keys >> key;) {
    EXPECT_THAT(annotations, HasSubstr("---@field " + key));
    EXPECT_THAT(manual, HasSubstr("| `" + key));
  }
}

/// Returns the words after "not one of: " in what `load` throws.
std::vector<std::string> keys_offered_by(const std::function<void()>& load) {
  const std::string complaint = failure_of(load).value();
  std::istringstream words(complaint.substr(complaint.find("one of:") + std::strlen("one of:")));
  return {std::istream_iterator<std::string>(words), {}};
}

TEST(LuaStarter, TheAnnotationsNameEveryKeyOfRoutesAndTests) {
  const std::string annotations = whole_file("sdk/lua/starter/.parlor/annotations.lua");
  const std::string source = "return { unknown = 1 }";
  const auto expect_fields = [&](const std::string& type, const std::vector<std::string>& keys) {
    const std::string rest = annotations.substr(annotations.find("---@class parlor." + type + "\n"));
    EXPECT_GT(keys.size(), 5);
    for (const std::string& key : keys)
      EXPECT_THAT(rest.substr(0, rest.find("\n\n")), HasSubstr("@field " + key + "?"));
  };
  expect_fields("Routes", keys_offered_by([&] { script::lua_routes("shop", {{"routes.lua", source}}); }));
  expect_fields("Test", keys_offered_by([&] { script::lua_plan(game_that_runs(""), {{"test.lua", source}}); }));
}

TEST(LuaKit, CatchesAPlantedLeak) {
  const File test{"test.lua",
                  "return { reshuffle = function(state, seat) "
                  "for other = 1, 2 do if other ~= seat then state.dice[other] = math.random(6) end end end }"};
  const auto showing = [](const std::string& die) {
    return game_that_runs("state.dice[seat] = math.random(6)",
                          "function game.setup() return { dice = { 1, 1 } } end "
                          "function game.view(state, seat) return { out = tostring(seat and " +
                              die + ") } end");
  };
  EXPECT_EQ(kit_report(showing("state.dice[seat]"), test).failure, "");
  EXPECT_THAT(kit_report(showing("state.dice[3 - seat]"), test).failure,
              testing::ContainsRegex("must not know: (seat .|a watcher) saw\n.*\nwith seed 1, after these inputs"));
}

TEST(LuaKit, CatchesPlantedNondeterminism) {
  EXPECT_THAT(kit_report(game_that_runs("ids = ids + 1 state.out = ids", "local ids = 0")).failure,
              testing::AllOf(HasSubstr("'ids' was changed"), HasSubstr("with seed 1"), HasSubstr(R"("do":"run")")));
}

TEST(LuaKit, TakesOptionsAndControlsFromTheTest) {
  const auto rules = game_that_runs("",
                                    "game.tick_rate, game.fields.control = 20, { x = 'int' } "
                                    "game.fields.options = { goal = 'int = 1000' } "
                                    "function game.setup(options) return options end function game.tick() end "
                                    "function game.steer(state, seat, control) "
                                    "if control.x == state.goal then error('reached ' .. state.goal) end end");
  EXPECT_EQ(kit_report(rules).failure, "");
  const File test{"test.lua", "return { options = { goal = 77 }, steer = function() return { x = 77 } end }"};
  EXPECT_THAT(kit_report(rules, test).failure, HasSubstr("reached 77"));
  EXPECT_THROW(kit_report(rules, File{"test.lua", "return { shuffle = print }"}), BadValue);
}

}  // namespace
}  // namespace parlor::test
