#include <fmt/format.h>

#include <thread>

#include "script/game/match.h"
#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

constexpr std::string_view classes =
    "local Unit = { ITEM = { name = 'axe', tags = { 'sharp' } }, SPELL = { cast = print } } Unit.__index = Unit "
    "function Unit.new(hp) return setmetatable({ hp = hp }, Unit) end "
    "function Unit:hurt() self.hp = self.hp - 1 return self.hp end "
    "function Unit.__add(one, other) return Unit.new(one.hp + other.hp) end ";

/// Each test runs on a turn game, which is saved after each change, and on a tick game, whose state stays live.
class LuaState : public testing::TestWithParam<bool> {
 protected:
  /// The game's command runs the next of these steps each time.
  static std::shared_ptr<const Rules> game_of(const std::vector<std::string>& steps, std::string_view top = "") {
    std::string body = "state.step = (state.step or 0) + 1 ";
    for (std::size_t step = 0; step < steps.size(); ++step)
      body += fmt::format("if state.step == {} then {} end ", step + 1, steps[step]);
    const char* ticks = GetParam() ? "game.tick_rate = 20 function game.tick() end " : "";
    return game_that_runs(body, fmt::format("{}{}{}", ticks, classes, top));
  }

  /// Runs the steps in one match that is never saved, and in one that is restored before each step. Expects the same
  /// state of both, and returns `state.out`.
  static std::string outcome_of(const std::vector<std::string>& steps, std::string_view top = "") {
    const auto rules = game_of(steps, top);
    LuaTable match(rules);
    LuaTable twin(rules);
    for (const std::string& step : steps) {
      match.act();
      twin.table = match::RoomState(rules, twin.table.save().node());
      twin.act();
      EXPECT_EQ(match.view(), twin.view()) << step;
    }
    EXPECT_EQ(match.table.save(), twin.table.save());
    return std::string(match.table.view(0).node().find("out")->text());
  }

  static std::string failure_in(const std::vector<std::string>& steps, bool saves = false) {
    return failure_of([&] {
             LuaTable match(game_of(steps));
             for (std::size_t step = 0; step < steps.size(); ++step) match.act();
             if (saves) match.table.save();
           })
        .value_or("");
  }
};

INSTANTIATE_TEST_SUITE_P(Lua, LuaState, testing::Bool(),
                         [](const auto& kind) { return kind.param ? "Live" : "Saved"; });

TEST_P(LuaState, HoldsEachKindOfValueExactly) {
  EXPECT_EQ(
      outcome_of({"state.all = { math.mininteger, 2.0, -0.0, 0.1, '\\xff\\0', false, {} }",
                  "local all = state.all state.out = all[1] == math.mininteger and math.type(all[2]) == 'float' and "
                  "1 / all[3] < 0 and all[4] == 0.1 and all[5] == '\\xff\\0' and all[6] == false and #all[7] == 0"}),
      "true");
}

TEST_P(LuaState, HoldsTablesWithHolesAndMixedKeys) {
  EXPECT_EQ(outcome_of({"state.by_seat = { [7] = { 'x' }, [0] = 1 } state.mixed = { 'a', size = 1, ['\\xff'] = 2 } "
                        "state.list = { 1, 2, 3, 4 }",
                        "state.list[2] = nil state.by_seat[7][1] = 'y'",
                        "state.out = #state.list .. #state.by_seat .. #state.mixed .. state.by_seat[7][1] .. "
                        "state.mixed['\\xff'] state.list[4], state.list[3] = nil, nil",
                        "state.out = state.out .. #state.list state.list[2] = 2 state.out = state.out .. #state.list"}),
            "401y212");
}

TEST_P(LuaState, ObjectsComeBackWithTheirClasses) {
  EXPECT_EQ(
      outcome_of({"state.units = { Unit.new(5), Unit.new(7) } state.plain = { hp = 3 }",
                  "state.sum = state.units[1] + state.units[2] setmetatable(state.plain, Unit)",
                  "state.out = state.sum:hurt() .. state.plain:hurt() .. tostring(getmetatable(state.sum) == Unit) "
                  "setmetatable(state.plain, nil)",
                  "state.out = state.out .. tostring(state.plain.hurt) .. tostring(rawget(state.sum, 'hurt'))"}),
      "112truenilnil");
}

TEST_P(LuaState, AClassMayHaveFunctionsForIndexAndNewindex) {
  EXPECT_EQ(outcome_of({"state.t = setmetatable({}, Twice)", "state.t.a = 2 state.t.a = state.t.a + 1",
                        "state.out = state.t.a .. state.t.b .. #state.t .. rawlen(state.t) .. tostring(state.t)"},
                       "local Twice = { __index = function(t, key) return rawget(t, 'a') .. key end, "
                       "__newindex = function(t, key, value) rawset(t, key, 2 * value) end, "
                       "__len = function() return 9 end, __tostring = function(t) return 'T' end }"),
            "55b90T");
}

TEST_P(LuaState, AConstantIsCopiedUnlessItHoldsFunctions) {
  EXPECT_EQ(outcome_of({"state.one, state.two, state.spell = Unit.ITEM, { Unit.ITEM }, Unit.SPELL",
                        "state.one.tags[1] = 'blunt'",
                        "state.out = state.one.tags[1] .. state.two[1].tags[1] .. tostring(state.one == Unit.ITEM) .. "
                        "tostring(state.spell == Unit.SPELL)"}),
            "bluntsharpfalsetrue");
}

TEST_P(LuaState, WhatCannotBeSavedFailsItsOwnInputWithItsPath) {
  for (const auto& [body, complaint] : std::initializer_list<std::pair<const char*, const char*>>{
           {"state.players = { {}, { speed = 0 / 0 } }", "state.players[2].speed is not a finite number"},
           {"state.old.x = math.huge", "state.old.x is not a finite number"},
           {"state.old[0.5] = 1", "state.old has a key that is neither"},
           {"state.set = { [{}] = true }", "state.set has a key that is neither"},
           {"rawset(state.old, 'f', print)", "state.old.f is a function"},
           {"state.later = { print }", "state.later[1] is a function"},
           {"state.u = setmetatable({}, { __index = Unit })", "state.u has a metatable that was made during a call"},
           {"setmetatable(state.old, {})", "has a metatable that was made during a call"},
           {"for i = 1, 40 do state.a = { state.a } end", "is more than 32 tables deep"},
           {"state.log = {} for i = 1, 5 do state.log[i] = ('x'):rep(900000) end",
            "state.log[5] takes the whole above 4 MB"}})
    EXPECT_THAT(failure_in({"state.old = { x = 1 }", body}), HasSubstr(complaint));
}

TEST_P(LuaState, MayHoldAnythingDuringACall) {
  EXPECT_EQ(outcome_of({"state.old = { x = 1 }", "state.old.x, state.old.f = 0 / 0, print state.old = { new = {} }",
                        "state.out = #state.old.new"}),
            "0");
}

TEST_P(LuaState, ATableInTwoPlacesFailsItsOwnInput) {
  for (const char* body :
       {"state.top = state.hand[1]", "state.top = { state.hand[1] }", "state.hand[2] = state.hand[1]",
        "state.self = state", "local new = {} state.a, state.b = new, new", "local new = {} state.a = { new, { new } }",
        "state.hand[1].up = state.hand", "local new = {} new.self = new state.a = new",
        "state.a, state.b = state.hand[1], state.hand[1] state.hand = nil",
        "table.insert(state.hand, 1, state.hand[1])"})
    EXPECT_THAT(failure_in({"state.hand = { {} }", body}), HasSubstr("is the same table as")) << body;
}

TEST_P(LuaState, TablesMayBeMoved) {
  EXPECT_EQ(
      outcome_of({"state.all = { { n = 1 }, { n = 2 }, { n = 3, bag = {} } }",
                  "state.all = { state.all[3], state.all[1] } state.bag = state.all[1].bag state.all[1].bag = nil",
                  "state.last = table.remove(state.all, 1) state.all, state.bag = state.bag, state.all",
                  "state.out = state.last.n .. state.bag[1].n .. #state.all"}),
      "310");
}

TEST_P(LuaState, OneThatHasGrownTooDeepIsFoundAtTheLatestWhenItIsSaved) {
  EXPECT_THAT(failure_in(std::vector<std::string>(40, "state.a = { state.a }"), true), HasSubstr("32 tables deep"));
}

TEST_P(LuaState, CopiesOfAConstantStopAtTheLimit) {
  const auto rules = game_of({"state.all = {} for i = 1, 100000 do state.all[i] = LARGE end"},
                             "local LARGE = {} for i = 1, 20000 do LARGE[i] = 0.5 end");
  EXPECT_THAT(failure_of([&] { LuaTable(rules).act(); }), testing::Optional(HasSubstr("above 4 MB")));
}

TEST_P(LuaState, CannotOutgrowItsLimitOverManyInputs) {
  EXPECT_EQ(failure_in(std::vector<std::string>(4, "state[state.step] = ('x'):rep(900000)")), "");
  EXPECT_THAT(failure_in(std::vector<std::string>(5, "state[state.step] = ('x'):rep(900000)")),
              HasSubstr("above 4 MB"));
}

TEST_P(LuaState, WhatAReadingFunctionChangesHasNoEffect) {
  for (const std::string change :
       {"state.list[1] = 9", "table.sort(state.list)", "table.remove(state.list)", "rawset(state.list, 1, 9)",
        "state.list = nil", "state.unit:hurt()", "setmetatable(state.unit, nil)", "state.list[1] = 9 pcall(error)"}) {
    const std::string top = fmt::format(
        "local function meddle(state) if state.list then {} end end function game.check(state) meddle(state) end "
        "function game.view(state, seat) meddle(state) return {{ out = tostring(state.out) }} end",
        change);
    EXPECT_EQ(outcome_of({"state.list, state.unit = { 3, 1, 2 }, Unit.new(5)", "state.list[4] = 4",
                          "state.out = table.concat(state.list) .. state.unit:hurt()"},
                         top),
              "31244")
        << change;
  }
}

TEST_P(LuaState, SurvivesACheckThatChangesItAndFails) {
  LuaTable match(game_of({"state.out = 'kept'"},
                         "function game.check(state, seat) if seat == 2 then state.out = 1 error() end end"));
  match.act();
  EXPECT_TRUE(failure_of([&] { match.act(R"({"do":"run"})", 1); }));
  EXPECT_EQ(match.view(), R"({"out":"kept"})");
}

TEST_P(LuaState, SurvivesTheFailureOfAnotherRoom) {
  const auto rules = game_of({"if seat == 2 then local s = 'x' while true do s = s .. s end end state.out = { 1 }",
                              "state.out = state.out[1] + 1"});
  LuaTable match(rules);
  match.act();
  EXPECT_TRUE(failure_of([&] { LuaTable(rules).act(R"({"do":"run"})", 1); }));
  match.act();
  EXPECT_EQ(match.view(), R"({"out":"2"})");
}

TEST_P(LuaState, GoesOnInAnotherThread) {
  const auto rules = game_of({"state.unit = Unit.new(9)", "state.unit:hurt()", "state.out = state.unit:hurt()"});
  std::optional<LuaTable> match;
  std::jthread([&] { match.emplace(rules).act(); }).join();
  match->act();
  match->table.save();
  match->act();
  EXPECT_EQ(match->view(), R"({"out":"7"})");
}

TEST_P(LuaState, KeepsItsClassesInAnotherVersionOrNamesTheMissingOne) {
  LuaTable match(game_of({"state.units = { { Unit.new(9) } }"}));
  match.act();
  const char* ticks = GetParam() ? "game.tick_rate, game.tick = 20, type" : "";
  EXPECT_THAT(failure_of([&] { match.table.with_rules(game_that_runs("", ticks)); }),
              testing::Optional(HasSubstr(R"(needs the class or constant "game.lua:Unit")")));
  match.table = match.table.with_rules(game_of({"", "state.out = state.units[1][1]:hurt() .. Other.name"},
                                               "local Other = { name = '!', friend = Unit }"));
  match.act();
  EXPECT_EQ(match.view(), R"({"out":"8!"})");
}

TEST_P(LuaState, IsTheSameAsARestoredOneAfterRandomChanges) {
  constexpr std::uint64_t seed = 1;
  SCOPED_TRACE(fmt::format("seed {}", seed));
  constexpr std::string_view churn = R"(
    local function any_table(t)
      for _ = 1, math.random(0, 4) do
        local inner = t[math.random(4)]
        if type(inner) == "table" and inner ~= Unit.SPELL and inner ~= Unit.ITEM then t = inner end
      end
      return t
    end
    local function churn(state, skipped)
      state.root = state.root or {}
      for _ = 1, skipped do math.random() end
      for _ = 1, 6 do
        local t, key = any_table(state.root), ({ 1, 2, 3, 4, 6, "a" })[math.random(6)]
        local value = ({ 1, 0.5, "s", {}, { {}, 2 }, Unit.new(1), Unit.ITEM, Unit.SPELL })[math.random(10)]
        local way = math.random(5)
        if way == 1 then t[#t + 1] = value
        elseif way == 2 then t[key], t[1] = t[1], t[key]
        elseif way == 3 and #t > 0 then table.remove(t, 1)
        else t[key] = value end
        state.out = #t .. tostring(t.hurt) .. tostring(next(t))
      end
    end )";
  std::vector<std::string> steps;
  Random random = Random::from_number(seed);
  for (int step = 0; step < 150; ++step) steps.push_back(fmt::format("churn(state, {})", random.below(5)));
  outcome_of(steps, churn);
}

/// Returns how many calls in a row have the very same Lua table for the state.
int calls_on_one_table(const std::string& change) {
  const script::Program program({{"game.lua", "return { change = function(state) " + change + " end }"}}, {"game.lua"});
  script::MatchState state(program, from_json(R"({"all":[{},{},{}]})"), true);
  int calls = 0;
  for (bool is_same = true; is_same && calls < 100;) {
    script::Capabilities nothing;
    state.change("change", nothing, [&](lua_State* lua) {
      lua_getfield(lua, LUA_REGISTRYINDEX, "first");
      is_same = calls == 0 || lua_rawequal(lua, -1, script::MatchState::index);
      lua_pushvalue(lua, script::MatchState::index);
      lua_setfield(lua, LUA_REGISTRYINDEX, "first");
      script::call_with_state(lua, "change", 0);
    });
    calls += is_same ? 1 : 0;
  }
  return calls;
}

TEST(LuaLiveState, StaysLiveWhileTablesAreMadeMovedAndRemoved) {
  EXPECT_EQ(calls_on_one_table("local all = state.all state.all = { all[3], all[2], { {} } } "
                               "table.insert(state.all, table.remove(state.all, 1))"),
            100);
}

TEST(LuaLiveState, IsDecodedAfreshBeforeEmptiedTablesTakeMuchMemory) {
  EXPECT_LT(calls_on_one_table("local t = {} for i = 1, 100000 do t[i] = 1 end for i = 1, 100000 do t[i] = nil end "
                               "table.insert(state.all, t)"),
            40);
}

TEST(LuaLiveState, AControlThatMakesANaNIsBlamedOnItsSender) {
  const auto rules = game_that_runs(
      "",
      "game.tick_rate, game.tick, game.fields.control = 20, type, { x = 'int' } "
      "function game.steer(state, seat, control) state[seat] = { heading = control.x / math.abs(control.x) } end");
  LuaTable match(rules);
  try {
    match.take(match::Tick{{{{0, from_json(R"({"x":5})")}, {1, from_json(R"({"x":0})")}}}});
    ADD_FAILURE() << "the tick has passed";
  } catch (const SteerFailed& failure) {
    EXPECT_EQ(failure.seat, 1);
    EXPECT_THAT(failure.what(), HasSubstr("state[2].heading is not a finite number"));
  }
}

}  // namespace
}  // namespace parlor::test
