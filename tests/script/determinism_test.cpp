#include <fmt/format.h>

#include <clocale>
#include <cmath>
#include <numbers>

#include "parlor/math.h"
#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

TEST(LuaOrder, PairsGoesByNumbersThenBytesWhateverTheHistory) {
  EXPECT_EQ(
      output_of("local t = { b = 1, [10] = 1, a = 1, Z = 1, [2] = 1, [-1] = 1, ['é'] = 1, gone = 1 } t.gone = nil "
                "state.out = '' for key in pairs(t) do state.out = state.out .. key .. ' ' end"),
      "-1 2 10 Z a b é ");
}

TEST(LuaOrder, PairsSkipsWhatItsLoopRemovesAndSeesWhatItChanges) {
  EXPECT_EQ(output_of("local t = { a = 1, b = 2, c = 3 } state.out = '' "
                      "for key, value in pairs(t) do t.b, t.c = nil, 4 state.out = state.out .. key .. value end"),
            "a1c4");
}

TEST(LuaOrder, NextFollowsTheSameOrder) {
  EXPECT_EQ(
      output_of("state.out = tostring(next({})) "
                "for key, value in next, { c = 3, a = 1, b = 2, 0 } do state.out = state.out .. key .. value end"),
      "nil10a1b2c3");
}

TEST(LuaOrder, FloatsAndTruthsComeLast) {
  EXPECT_EQ(output_of("local t = { [true] = 1, [0.5] = 1, a = 1, [false] = 1, [-1.5] = 1, [7] = 1 } state.out = '' "
                      "for key in pairs(t) do state.out = state.out .. tostring(key) .. ' ' end "
                      "for key in next, t do state.out = state.out .. tostring(key) .. ' ' end"),
            "7 a -1.5 0.5 false true 7 a -1.5 0.5 false true ");
}

TEST(LuaOrder, KeysThatHaveNoOrderAreRefused) {
  EXPECT_THAT(error_of("pairs({ [{}] = 1 })"), HasSubstr("a table with a table for a key"));
  EXPECT_THAT(error_of("next({ [print] = 1 })"), HasSubstr("a table with a function for a key"));
}

TEST(LuaOrder, WhileTheFilesLoadTablesAsKeysGoByTheirAge) {
  EXPECT_EQ(output_of("state.out = order",
                      "local set, order = {}, '' for n = 1, 9 do set[{ n }] = true end "
                      "for key in pairs(set) do order = order .. key[1] end"),
            "123456789");
}

TEST(LuaMath, IsTheSameAsInCpp) {
  const auto bits = [](double number) { return fmt::format("{:a}", number); };
  const auto in_lua = [&](const std::string& expression) {
    return bits(std::stod(output_of("local x = 0.7 state.out = ('%a'):format(" + expression + ")")));
  };
  for (const auto& [expression, expected] :
       std::initializer_list<std::pair<const char*, double>>{{"math.sin(x)", math::sin(0.7)},
                                                             {"math.cos(x)", math::cos(0.7)},
                                                             {"math.tan(x)", math::tan(0.7)},
                                                             {"math.asin(x)", math::asin(0.7)},
                                                             {"math.acos(x)", math::acos(0.7)},
                                                             {"math.atan(x)", math::atan(0.7)},
                                                             {"math.atan(x, -2)", math::atan2(0.7, -2)},
                                                             {"math.exp(x)", math::exp(0.7)},
                                                             {"math.log(x)", math::log(0.7)},
                                                             {"math.log(8, 2)", 3},
                                                             {"math.log(1000, 10)", 3},
                                                             {"math.log(x, 3)", math::log(0.7) / math::log(3)},
                                                             {"math.deg(math.pi)", 180},
                                                             {"math.rad(180)", std::numbers::pi}})
    EXPECT_EQ(in_lua(expression), bits(expected)) << expression;
}

TEST(LuaMath, ThePowerOperatorIsPortableButInScriptsOfFormat5) {
  double base = 1.5;
  while (base < 100 && math::pow(base, 1.7) == std::pow(base, 1.7)) base += 1.0 / 1024;
  ASSERT_LT(base, 100) << "the system's pow gives the same, so this test cannot tell them apart";
  // Lua works the first of these out as it compiles.
  const std::string body = fmt::format("local x = {0:a} state.out = ('%a %a'):format({0:a} ^ 1.7, x ^ 1.7)", base);
  const auto results = [](const std::shared_ptr<const Rules>& rules) {
    LuaTable match(rules);
    match.act();
    const std::string out(match.table.view(0).node().find("out")->text());
    return std::pair(std::stod(out), std::stod(out.substr(out.find(' '))));
  };
  EXPECT_EQ(results(game_that_runs(body)), std::pair(math::pow(base, 1.7), math::pow(base, 1.7)));
  EXPECT_EQ(results(as_of_format_5(game_that_runs(body))), std::pair(std::pow(base, 1.7), std::pow(base, 1.7)));
}

TEST(LuaFormat5, AStoredScriptHasTheLibraryAndTheTablesThatItRanWith) {
  const auto rules = game_that_runs(
      "if state.list then state.list[2], state.list[3] = nil, nil state.out = #state.list state.list = nil end "
      "state.list = { 1, 2, 3, 4 } "
      "state.out = tostring(state.out) .. type(setmetatable) .. type(math.sin) .. tostring(pcall(math.random, 0) == "
      "true)");
  const auto stored = as_of_format_5(rules);
  EXPECT_NE(stored->hash(), rules->hash());
  LuaTable match(stored);
  match.act();
  match.act();
  EXPECT_EQ(match.view(), R"({"out":"4nilnilfalse"})");
}

TEST(LuaOrder, SortIsStableOnALargeListFullOfTies) {
  EXPECT_EQ(output_of("local t = {} for id = 1, 5000 do t[id] = { id = id, rank = id * 7919 % 5 } end "
                      "table.sort(t, function(a, b) return a.rank < b.rank end) state.out = #t "
                      "for i = 2, #t do assert(t[i - 1].rank * 10000 + t[i - 1].id < t[i].rank * 10000 + t[i].id) end"),
            "5000");
}

TEST(LuaOrder, SortKeepsEveryItemEvenIfItsComparisonIsNoOrdering) {
  EXPECT_EQ(output_of("local t = { 3, 1, 4, 5, 2 } table.sort(t, function() return true end) table.sort(t) "
                      "state.out = table.concat(t)"),
            "12345");
}

TEST(LuaOrder, StringsGoByTheirBytesAndAnotherLocaleIsRefused) {
  EXPECT_EQ(output_of("state.out = 'Z' < 'a' and 'z' < 'é' and ('é'):upper() == 'é'"), "true");
  ASSERT_TRUE(std::setlocale(LC_ALL, "C.UTF-8"));  // NOLINT(concurrency-mt-unsafe): there is one thread
  EXPECT_THAT(error_of(""), HasSubstr("locale"));
  std::setlocale(LC_ALL, "C");  // NOLINT(concurrency-mt-unsafe)
}

TEST(LuaLeaks, NoAddressCanBeSeen) {
  EXPECT_EQ(output_of("state.out = tostring({}) .. tostring(print) .. ('|%s|%-9s|%%p'):format({}, print)"),
            "tablefunction|table|function |%p");
  for (const std::string format : {"%p", "%-20p", "%%%p"})
    EXPECT_THAT(error_of("('" + format + "'):format('text')"), HasSubstr("%p is not available")) << format;
}

TEST(LuaLeaks, RandomNumbersAreTheRooms) {
  LuaTable match(
      game_that_runs("local t = { 1, 2, 3, 4, 5, 6 } table.shuffle(t) local die = math.random(6) "
                     "state.out = table.concat(t) .. ' ' .. die .. ' ' .. math.random(-5, 5)"));
  Random random = match.table.data().random;
  std::string expected = "123456";
  random.shuffle(expected);
  expected += " " + std::to_string(1 + random.below(6));
  expected += " " + std::to_string(random.below(11) - 5);
  match.act();
  EXPECT_EQ(match.view(), R"({"out":")" + expected + R"("})");
  EXPECT_EQ(output_of("for i = 1, 999 do local x = math.random() assert(x >= 0 and x < 1) end state.out = 1"), "1");
  EXPECT_THAT(error_of("math.random(2, 1)"), HasSubstr("interval is empty"));
}

TEST(LuaLeaks, RandomNumbersMayHaveAll64Bits) {
  EXPECT_EQ(output_of("local low, high, any = math.maxinteger, 0, 0 for i = 1, 999 do "
                      "local x = math.random(1, 1 << 40) low, high = math.min(low, x), math.max(high, x) "
                      "any = any | math.random(0) & math.random(math.mininteger, math.maxinteger) end "
                      "state.out = low >= 1 and low < 1 << 34 and high <= 1 << 40 and high > 63 << 34 and any"),
            "-1");
}

TEST(LuaLeaks, WhatIsNotJournaledCannotDrawOrUseTheRoom) {
  EXPECT_THAT(error_of("", "local seed = math.random(9)"), HasSubstr("game.lua:1: random numbers are only for"));
  EXPECT_THAT(error_of("", "function game.check() math.random(9) end"), HasSubstr("random numbers are only for"));
  EXPECT_THAT(error_of("", "function game.view() room.now() end"), HasSubstr("room is only for"));
}

TEST(LuaLeaks, NothingOutsideTheStateCanChange) {
  constexpr std::string_view top =
      "local count, one, list = 0, 1, { 2, 1, deep = {} } total = 0 "
      "local bump = (function() local hidden = 0 return function() hidden = hidden + 1 end end)()";
  for (const char* body : {"count = count + 1", "one = 1.0", "total = 1", "fresh = 1", "list[1] = 5", "list.deep.x = 1",
                           "table.insert(list, 3)", "table.remove(list)", "table.sort(list)", "bump()", "math.pi = 3",
                           "string.len = nil", "game.setup = nil", "room.now = nil", "_ENV = {}"})
    EXPECT_THAT(error_of(body, top), HasSubstr("keep what changes in state")) << body;
  EXPECT_THAT(error_of("count = 1", top), HasSubstr("'count' was changed"));
  EXPECT_THAT(error_of("words()", "local words = ('a b'):gmatch('%a')"), HasSubstr("an iterator cannot be kept"));
  EXPECT_THAT(error_of("keys()", "local keys = pairs({ 1 })"), HasSubstr("an iterator cannot be kept"));
}

TEST(LuaLeaks, ConstantsReadAsAnyTable) {
  EXPECT_EQ(output_of("state.out = #list .. table.concat(list) .. select('#', table.unpack(list)) .. next(map) "
                      "for _, item in ipairs(list) do state.out = state.out .. item end "
                      "for key, value in pairs(map) do state.out = state.out .. key .. value end "
                      "state.first, state.second = list, list assert(nan ~= nan)",
                      "local list, map, nan = { 'a', 'b' }, { y = 2, x = 1 }, 0 / 0"),
            "2ab2xabx1y2");
}

TEST(LuaLeaks, AChangedLocalIsNotSeenByTheNextRoom) {
  const auto rules = game_that_runs("state.out = count if seat == 2 then count = 9 end", "local count = 0");
  EXPECT_TRUE(failure_of([&] { LuaTable(rules).act(R"({"do":"run"})", 1); }));
  LuaTable other(rules);
  other.act();
  EXPECT_EQ(other.view(), R"({"out":"0"})");
}

}  // namespace
}  // namespace parlor::test
