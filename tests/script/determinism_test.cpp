#include <clocale>
#include <thread>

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

TEST(LuaOrder, KeysThatHaveNoOrderAreRefused) {
  for (const std::string key : {"{}", "print", "true", "0.5"})
    EXPECT_THAT(error_of("pairs({ [" + key + "] = 1 })"), HasSubstr("keys must be strings or whole numbers")) << key;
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
  EXPECT_THAT(error_of("math.random(0)"), HasSubstr("interval is empty"));
  EXPECT_THAT(error_of("math.random(math.mininteger, math.maxinteger)"), HasSubstr("interval is too large"));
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

TEST(LuaLeaks, WhatCheckAndViewDoToTheStateIsLost) {
  EXPECT_EQ(output_of("state.out = tostring(state.checked)", "function game.check(state) state.checked = true end"),
            "nil");
}

TEST(LuaState, WhatCannotBeSavedIsRefusedWithItsPath) {
  for (const auto& [body, complaint] : std::initializer_list<std::pair<const char*, const char*>>{
           {"state.players = { {}, { speed = 1 / 2 } }", "state.players[2].speed is a float"},
           {"state.half = 4 / 2", "state.half is a float"},
           {"state.power = 2 ^ 3", "state.power is a float"},
           {"state.bids = { 1, nil, 3 }", "state.bids has a hole at [2]"},
           {"state.hands = { [0] = 1, 2 }", "state.hands has the key 0"},
           {"state.mixed = { 1, size = 1 }", "state.mixed has both numbers and strings"},
           {"state.set = { [{}] = true }", "state.set has a key that is neither"},
           {"state.set = { ['\\xff'] = true }", "state.set has a key that is not UTF-8"},
           {"state.hand = { {} } state.top = state.hand[1]", "state.top is the same table as state.hand[1]"},
           {"state.self = state", "state.self is the same table as state"},
           {"state.later = { print }", "state.later[1] is a function"},
           {"for i = 1, 40 do state.a = { state.a } end", "is more than 32 tables deep"},
           {"state.log = ('x'):rep(300000)", "state.log takes the whole above 256 KiB"}})
    EXPECT_THAT(error_of(body), HasSubstr(complaint));
}

TEST(LuaState, ComesBackExactlyOnAnotherThread) {
  const auto rules = game_that_runs(
      "if state.big then "
      "  state.out = state.big == math.mininteger and state.raw == '\\xff\\0' and state.no == false and #state.none == "
      "0 "
      "end "
      "state.big, state.raw, state.no, state.none = math.mininteger, '\\xff\\0', false, {} "
      "for i = 1, 50 do state['key' .. math.random(1000)] = i end");
  LuaTable match(rules);
  match.act();
  LuaTable twin(rules);
  std::jthread([&] {
    twin.table = match::RoomState(rules, match.table.save().node());
    twin.act();
  }).join();
  match.act();
  EXPECT_EQ(match.view(), R"({"out":"true"})");
  EXPECT_EQ(twin.table.save(), match.table.save());
}

}  // namespace
}  // namespace parlor::test
