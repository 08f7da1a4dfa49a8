// The test kit's plan for a Lua game.
#include "script/game/lua_rules.h"
#include "script/game/match.h"
#include "script/games.h"
#include "script/test_script.h"
#include "script/values/records.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

using Game = std::shared_ptr<const LuaRules>;
using Chooser = decltype(testkit::UntypedPlan::propose);

Chooser any_sample(const Game& game, const Shape& shape, int seats) {
  return [game, &shape, seats](const Data&, Seat, Random& random) { return sample(shape, seats, random); };
}

/// Calls `function(view, seat)`, and lets `read` take the two values that it returns.
Chooser scripted_choice(const Game& game, const Program& test, const char* function,
                        const std::function<Data(lua_State*)>& read) {
  return [=](const Data& view, Seat seat, Random& random) {
    Data choice;
    Capabilities capabilities{.random = &random};
    test.run(std::string(function) + " of test.lua", Budget::search, capabilities, [&](lua_State* lua) {
      lua_getfield(lua, 1, function);
      push_value(lua, conform(game->fields().view, view.node(), {Side::script}).node());
      push_seat(lua, seat);
      lua_call(lua, 2, 2);
      choice = read(lua);
    });
    return choice;
  };
}

void reshuffle_state(const Program& test, Data& match, Viewer viewer, Random& random) {
  auto saved = decode<LuaMatch::Saved>(match.node());
  Capabilities capabilities{.random = &random};
  MatchState state(test, std::move(saved.state), false);
  state.change("reshuffle", capabilities, [&](lua_State* lua) {
    call_with_state(lua, "reshuffle", 0, [&](lua_State*) { push_seat(lua, viewer); });
  });
  saved.state = state.save();
  match = encode(saved);
}

void follow_script(testkit::UntypedPlan& plan, const Game& game, const TestScript& script) {
  const Program& test = script.program();
  test.inspect([&](lua_State* lua) {
    if (lua_getfield(lua, 1, "options") == LUA_TNIL) return;
    plan.options = fixed_record(lua, game->fields().options, "options");
  });
  if (script.has("propose")) {
    plan.propose = scripted_choice(game, test, "propose", [game](lua_State* lua) { return game->command_on_top(lua); });
  }
  if (script.has("steer")) {
    plan.steer = scripted_choice(
        game, test, "steer", [game](lua_State* lua) { return record_at(lua, -2, game->fields().control, "control"); });
  }
  if (script.has("reshuffle")) plan.reshuffle = std::bind_front(reshuffle_state, test);
}

}  // namespace

testkit::UntypedPlan lua_plan(const std::shared_ptr<const Rules>& rules, const Files& tests) {
  const Game game = std::static_pointer_cast<const LuaRules>(rules);
  const Declarations& fields = game->fields();
  testkit::UntypedPlan plan{.options = blank(fields.options)};
  try {
    if (!tests.empty()) follow_script(plan, game, TestScript(game->files(), tests.front()));
    const int seats = game->seats(plan.options.node()).max;
    if (!plan.propose && !fields.commands.parts.empty()) plan.propose = any_sample(game, fields.commands, seats);
    if (!plan.steer && game->info().tick_rate > 0) plan.steer = any_sample(game, fields.control, seats);
  } catch (const ScriptError& error) {
    throw BadValue(error.what());
  }
  return plan;
}

}  // namespace parlor::script
