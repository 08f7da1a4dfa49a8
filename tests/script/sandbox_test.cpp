#include "base/rerun.h"
#include "script/sandbox/program.h"
#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

TEST(LuaSandbox, HoldsExactlyTheAllowedNames) {
  const auto names_in = [](const std::string& table) {
    return output_of("local names = {} for name in pairs(" + table +
                     ") do names[#names + 1] = name end state.out = table.concat(names, ' ')");
  };
  EXPECT_EQ(
      names_in("_ENV"),
      "_G _VERSION assert error getmetatable ipairs math next pairs pcall print rawequal rawget rawlen rawset require "
      "room select setmetatable string table tonumber tostring type utf8 xpcall");
  EXPECT_EQ(names_in("string"), "byte char find format gmatch gsub len lower match rep reverse sub upper");
  EXPECT_EQ(names_in("table"), "concat insert move pack remove shuffle sort unpack");
  EXPECT_EQ(names_in("math"),
            "abs acos asin atan atan2 ceil cos deg exp floor fmod huge log max maxinteger min mininteger modf pi pow "
            "rad random "
            "sin sqrt tan tointeger type ult");
  EXPECT_EQ(output_of("state.out = ('').dump"), "nil");
}

TEST(LuaSandbox, WhatIsLeftOutSaysWhy) {
  EXPECT_THAT(error_of("os.time()"), HasSubstr("(global 'os'); os is not available, because a replay has to give"));
  EXPECT_THAT(error_of("math.randomseed(1)"), HasSubstr("each room already has a secret seed"));
  EXPECT_THAT(error_of("", "coroutine.wrap(print)"), HasSubstr("a waiting function cannot be saved"));
  EXPECT_THAT(error_of("load('')", "local load = load"), HasSubstr("load is not available"));
  EXPECT_THAT(error_of("clock()", "local clock = os.clock"), HasSubstr("game.lua:2: os is not available, because"));
  EXPECT_EQ(output_of("state.out = debug", "debug = false local wrap = coroutine.wrap"), "false");
  EXPECT_THAT(error_of("unpack({})"), HasSubstr("unpack is table.unpack in Lua 5.4"));
  EXPECT_THAT(error_of("state.io.x = 1"), testing::Not(HasSubstr("not available")));
  EXPECT_EQ(output_of("state.out = os or io or debug or 'none'"), "none");
}

TEST(LuaSandbox, XpcallGivesAnErrorToItsHandlerButNotAnExceededLimit) {
  EXPECT_EQ(
      output_of("local ok, cause = xpcall(error, string.upper, 'no') local fine, most = xpcall(math.max, print, 1, 2) "
                "state.out = tostring(ok) .. cause .. tostring(fine) .. most .. tostring(xpcall(error, error))"),
      "falseNOtrue2false");
  for (const char* body : {"xpcall(spin, print) state.out = 'escaped'", "xpcall(error, spin) state.out = 'escaped'"})
    EXPECT_THAT(error_of(body, "local function spin() while true do end end"), HasSubstr("ran too long")) << body;
}

TEST(LuaSandbox, LoadsNoBytecode) {
  EXPECT_THAT(failure_of([] { lua_game("\x1bLuaT"); }), testing::Optional(HasSubstr("attempt to load a binary chunk")));
}

TEST(LuaSandbox, AnErrorGivesTheFileTheLineAndTheCalls) {
  EXPECT_EQ(error_of("score(state)", "local function score(state) return state.hand.size end"),
            "game.lua:1: attempt to index a nil value (field 'hand') (in apply at game.lua:1, from game.lua:2)");
  EXPECT_EQ(error_of("error({})"), "error() was given a table (in apply at game.lua:2)");
  EXPECT_THAT(error_of("if"), HasSubstr("game.lua:2: unexpected symbol"));
  EXPECT_THAT(error_of("local\u00a0x"), HasSubstr("this line has a no-break or wide space"));
}

TEST(LuaSandbox, AnEndlessLoopIsStoppedAndPcallCannotKeepItGoing) {
  EXPECT_EQ(error_of("while true do end"), "the script ran too long (in apply at game.lua:2)");
  for (const char* body : {"pcall(spin) state.out = 'escaped'", "while true do pcall(pcall, spin) end",
                           "table.sort({ 1, 2 }, spin)", "('a'):gsub('a', spin)"})
    EXPECT_THAT(error_of(body, "local function spin() while true do end end"), HasSubstr("ran too long")) << body;
  EXPECT_THAT(error_of("", "while true do end"), HasSubstr("ran too long (in loading at game.lua:1)"));
}

TEST(LuaSandbox, PcallCatchesOrdinaryErrors) {
  EXPECT_EQ(output_of("local ok, cause = pcall(error, 'no') local fine, sum = pcall(math.max, 1, 2) "
                      "state.out = tostring(ok) .. cause .. tostring(fine) .. sum"),
            "falsenotrue2");
}

TEST(LuaSandbox, AMemoryBombIsStoppedAndPcallCannotKeepItGoing) {
  constexpr std::string_view top =
      "local function hoard() local t, s = {}, ('x'):rep(1000):rep(500) while true do t[#t + 1] = s .. #t end end";
  EXPECT_THAT(error_of("hoard()", top), HasSubstr("64 MiB, or a string above 1 MiB (in apply at game.lua:1, from"));
  for (const char* body : {"pcall(hoard) state.out = 'escaped'", "local s = 'x' while true do s = s .. s end",
                           "pcall(string.rep, ('x'):rep(1000), 1000000)"})
    EXPECT_THAT(error_of(body, top), HasSubstr("needs more than 64 MiB")) << body;
}

TEST(LuaSandbox, GarbageIsNotHeldAgainstAScript) {
  EXPECT_EQ(output_of("local s = ('x'):rep(1000):rep(100) for i = 1, 1000 do state.out = #(s .. i) end"), "100004");
}

TEST(LuaSandbox, EndlessRecursionIsAnError) {
  EXPECT_THAT(error_of("local function f() return 1 + f() end f()"), HasSubstr("(in apply at game.lua:2, from"));
  EXPECT_THAT(error_of("local function f() ('a'):gsub('a', f) end f()"), HasSubstr("stack overflow"));
}

TEST(LuaSandbox, LoopsInsideTheLibraryAreCounted) {
  constexpr std::string_view top =
      "local function vast() local t = {} for bit = 61, 0, -1 do t[1 << bit] = 1 end return t end";
  for (const char* body :
       {"(''):rep(math.maxinteger)", "table.move({}, 1, 1 << 60, 2)", "table.insert(vast(), 1, 0)",
        "table.remove(vast(), 1)", "table.sort(vast())", "table.shuffle(vast())", "while true do print() end"})
    EXPECT_THAT(error_of(body, top), HasSubstr("ran too long")) << body;
}

TEST(LuaSandbox, SlowInstructionsMeetTheClock) {
  EXPECT_THAT(error_of("local a = ('x'):rep(1000):rep(1000) local b = a:upper():lower() while a == b do end"),
              HasSubstr("ran too long"));
  EXPECT_THAT(error_of("local t, s = {}, ('x'):rep(1000):rep(1000) for i = 1, 100000 do t[i] = s end table.sort(t)"),
              HasSubstr("ran too long"));
}

TEST(LuaSandbox, ASearchIsChargedForItsSteps) {
  for (const char* body :
       {"('a'):rep(100):find(('a*'):rep(20) .. 'b')", "('a'):rep(40):match(('a?'):rep(40) .. 'b')",
        "('a'):rep(100000):gsub('.-b', '')", "('('):rep(100000):gmatch('%b()')",
        "('a'):rep(999):match('[]]*[^]]*[%]]*.*b')", "('^'):rep(100000):gmatch('^.-b')",
        "('x'):rep(100000):gsub('', ('%0'):rep(100000))", "('a'):rep(900000):find(('a'):rep(400000) .. 'b', 1, true)"})
    EXPECT_THAT(error_of(body), HasSubstr("ran too long")) << body;
  EXPECT_EQ(output_of("local field = ('x'):rep(5000) state.out = #(' ' .. field .. ' '):match('^%s*(.-)%s*$') + "
                      "#select(4, field:rep(4, ','):match('([^,]+),([^,]+),([^,]+),([^,]+)'))"),
            "10000");
  EXPECT_EQ(output_of("state.out = 0 for word in ('abc,'):rep(2000):gmatch('[^,]+') do state.out = state.out + 1 end "
                      "state.out = state.out .. ('  a-b  '):match('^%s*([a-z*+-]-)%s*$') .. ('a*'):find('*', 1, true)"),
            "2000a-b2");
}

TEST(LuaSandbox, WhatIsRunAgainHasLooserLimits) {
  for (const char* body : {"for i = 1, 11000000 do end",
                           "local t, s = {}, ('x'):rep(1000):rep(1000) for i = 1, 70 do t[i] = s .. i end"}) {
    EXPECT_NE(error_of(body), "") << body;
    const Rerun rerun;
    EXPECT_EQ(error_of(body), "") << body;
  }
}

TEST(LuaSandbox, AnExceptionOfTheRoomsKeepsItsMessageOnItsWayThroughLua) {
  EXPECT_THAT(error_of("for i = 1, 257 do room.set_timer('t' .. i, 1) end"),
              HasSubstr("game.lua:2: a match can have at most 256 timers"));
}

TEST(LuaSandbox, LuasErrorsRunDestructors) {
  const script::Program program({{"game.lua", "return {}"}}, {"game.lua"});
  const auto witness = std::make_shared<int>();
  script::Capabilities nothing;
  const auto raise = [&](lua_State* lua) {
    const std::shared_ptr<int> held = witness;  // NOLINT(performance-unnecessary-copy-initialization)
    luaL_error(lua, "raised");
  };
  EXPECT_THROW(program.run("test", script::Budget::rule, nothing, raise), script::ScriptError);
  EXPECT_EQ(witness.use_count(), 1);
}

TEST(LuaSandbox, RequireReachesOnlyTheGamesOwnFiles) {
  EXPECT_THAT(error_of("", "require 'os'"), HasSubstr("game.lua:1: the game has no file os.lua"));
  EXPECT_THAT(error_of("", "require 'game'"), HasSubstr("game.lua requires itself"));
  EXPECT_THAT(error_of("require 'late'"), HasSubstr("require late.lua at the top of the file"));
}

}  // namespace
}  // namespace parlor::test
