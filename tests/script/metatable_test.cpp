#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

TEST(LuaMetatables, ClassesInheritAndMayBeCalled) {
  constexpr std::string_view top =
      "local Base = {} Base.__index = Base function Base:name() return 'base' .. self.n end "
      "function Base:__call(n) return setmetatable({ n = n }, self) end "
      "local Child = setmetatable({ super = Base }, Base) Child.__index = Child "
      "function Child:name() return 'child' .. Child.super.name(self) end local first = Child(1)";
  EXPECT_EQ(output_of("state.out = Child(2):name() .. first:name() .. tostring(getmetatable(first) == Child)", top),
            "childbase2childbase1true");
}

TEST(LuaMetatables, AClassMaySetItsIndexWhenItMakesAnInstance) {
  constexpr std::string_view top =
      "local Account = { balance = 5 } function Account:new(o) setmetatable(o, self) self.__index = self return o end "
      "local Savings = Account:new { rate = 2 }";
  EXPECT_EQ(output_of("local mine = Savings:new {} state.out = mine.balance * mine.rate", top), "10");
  EXPECT_THAT(error_of("Savings.__index = Account", top), HasSubstr("keep what changes in state"));
}

TEST(LuaMetatables, OperatorsWorkOnConstantsAndOnNewTables) {
  constexpr std::string_view top =
      "local V = {} local function v(x) return setmetatable({ x = x }, V) end local one = v(1) "
      "function V.__add(a, b) return v(a.x + b.x) end function V.__eq(a, b) return a.x == b.x end "
      "function V.__lt(a, b) return a.x < b.x end function V.__tostring(a) return '<' .. a.x .. '>' end "
      "function V.__pairs(a) return ipairs { 'only' } end";
  EXPECT_EQ(output_of("local t = { v(3), one, one + one } table.sort(t) "
                      "state.out = ('%s%s%s'):format(table.unpack(t)) .. tostring(one == v(1)) "
                      "for _, word in pairs(one) do state.out = state.out .. word end",
                      top),
            "<1><2><3>trueonly");
}

TEST(LuaMetatables, RawFunctionsSeeTheContentsAndNeverAGuard) {
  EXPECT_EQ(output_of("state.list = { 1 } state.out = rawget(list, 2) .. rawlen(list) .. rawlen('abc') .. "
                      "tostring(getmetatable(list)) .. tostring(getmetatable(state)) .. tostring(getmetatable('')) .. "
                      "tostring(getmetatable(_G)) .. tostring(rawequal(list, list)) .. rawget(state, 'list')[1]",
                      "local list = { 'a', 'b' }"),
            "b23nilnilnilniltrue1");
}

TEST(LuaMetatables, CannotChangeAConstant) {
  constexpr std::string_view top =
      "local Hidden = {} local list = setmetatable({}, { __index = Hidden, __newindex = Hidden })";
  for (const char* body :
       {"rawset(list, 1, 1)", "rawset(_G, 'x', 1)", "setmetatable(list, {})", "setmetatable(list, nil)",
        "getmetatable(list).__index = nil", "getmetatable(list).__index.x = 1", "list.x = 1",
        "setmetatable({}, getmetatable(list)).x = 1"})
    EXPECT_THAT(error_of(body, top), HasSubstr("keep what changes in state")) << body;
}

TEST(LuaMetatables, MayBeProtected) {
  constexpr std::string_view top = "local Locked = { __metatable = 'locked' }";
  EXPECT_EQ(output_of("state.out = getmetatable(setmetatable({}, Locked))", top), "locked");
  EXPECT_THAT(error_of("setmetatable(setmetatable({}, Locked), nil)", top), HasSubstr("protected"));
  EXPECT_THAT(error_of("setmetatable({}, state)"), HasSubstr("a table of the state cannot be a metatable"));
}

TEST(LuaMetatables, CannotSeeGarbageBeingCollected) {
  EXPECT_THAT(error_of("setmetatable({}, { __gc = print })"), HasSubstr("__gc is not available"));
  EXPECT_THAT(error_of("setmetatable({}, Late)", "local Late = { __gc = print }"), HasSubstr("__gc is not available"));
  EXPECT_EQ(
      output_of(
          "local one, two = setmetatable({ {} }, { __mode = 'v' }), setmetatable({ {} }, Weak) "
          "for i = 1, 100 do local s = ('x'):rep(1000):rep(100) .. i end state.out = type(one[1]) .. type(two[1])",
          "local Weak = { __mode = 'v' }"),
      "tabletable");
}

TEST(LuaMetatables, OneThatIsMadeInACallMayChangeAfterItIsSet) {
  EXPECT_EQ(output_of("local mt = { 'first' } local t = setmetatable({}, mt) mt.__index = { x = 1 } mt[2] = 'second' "
                      "rawset(mt, '__call', function() return 2 end) state.out = t.x .. t() .. #mt .. next(mt) "
                      "mt.__index = nil mt.__mode = 'v' t[1] = {} "
                      "for i = 1, 100 do local s = ('x'):rep(1000):rep(100) .. i end "
                      "state.out = state.out .. tostring(t.x) .. type(t[1]) .. getmetatable(t).__mode"),
            "1221niltablev");
}

TEST(LuaMetatables, ATableMayBeItsOwn) {
  EXPECT_EQ(
      output_of(
          "local t = { __call = type } setmetatable(t, t) state.out = t() .. tostring(t.x) .. M() .. tostring(M.x)",
          "local M = { __call = type } setmetatable(M, M)"),
      "tableniltablenil");
}

TEST(LuaMetatables, ALoopOfCallableTablesIsRecursion) {
  for (const char* body : {"local t = {} t.__call = t setmetatable(t, t) table.unpack({}, 1, 150000) t()",
                           "local mt = {} mt.__call = setmetatable({}, mt) table.unpack({}, 1, 150000) mt.__call()"})
    EXPECT_THAT(error_of(body), HasSubstr("stack overflow")) << body;
  EXPECT_EQ(output_of("state.out = outer(7)",
                      "local inner = setmetatable({}, { __call = function(_, _, n) return n end }) "
                      "local outer = setmetatable({}, { __call = inner })"),
            "7");
}

TEST(LuaMetatables, TheLimitsHoldThroughMetamethods) {
  constexpr std::string_view top =
      "local function spin() while true do end end local function with(mt) return setmetatable({}, mt) end "
      "local function chain() local t = with { __index = rawlen } for i = 1, 1900 do t = with { __index = t } end "
      "return t end";
  for (const char* body :
       {"local x = with({ __index = spin }).x", "tostring(with { __tostring = spin })",
        "pairs(with { __pairs = spin })", "pcall(function() local x <close> = with { __close = spin } error() end)",
        "pcall(function() local x <close> = with { __close = spin } spin() end)",
        "table.concat(with { __index = rawlen }, '', 1, 1 << 60)", "table.concat(chain(), '', 1, 900000)",
        "table.unpack(chain(), 1, 900000)",
        "table.shuffle(with { __index = chain(), __newindex = {}, __len = function() return 90000 end })",
        "table.move(chain(), 1, 9000000, 1, {})", "('x'):rep(900000):gsub('.', chain())",
        "table.insert(with { __len = function() return 1 << 60 end }, 1, 0)",
        "table.remove(with { __len = function() return 1 << 60 end }, 1)",
        "table.sort(with { __len = function() return 1 << 60 end })",
        "local t = chain() while true do local x = t.x end"})
    EXPECT_THAT(error_of(body, top), HasSubstr("ran too long")) << body;
  EXPECT_THAT(error_of("local x = with({ __index = function(t, key) return t[key] end }).x", top),
              HasSubstr("stack overflow"));
  EXPECT_THAT(error_of("local x = with({ __add = function() return ('x'):rep(1000):rep(2000) end }) + 1", top),
              HasSubstr("64 MiB"));
}

}  // namespace
}  // namespace parlor::test
