#include "script/library/pattern.h"

#include <gtest/gtest.h>

#include <limits>
#include <memory>

#include "parlor/random.h"
#include "script/sandbox/lua.h"

namespace parlor::test {
namespace {

/// Nothing if Lua finds a flaw.
std::optional<lua_Integer> matches_by_lua(lua_State* lua, const std::string& text, const std::string& pattern) {
  lua_settop(lua, 1);
  lua_getfield(lua, 1, "gsub");
  for (const std::string& argument : {text, pattern, std::string()}) script::push_text(lua, argument);
  return lua_pcall(lua, 3, 2, 0) == LUA_OK ? std::optional(lua_tointeger(lua, -1)) : std::nullopt;
}

TEST(LuaPattern, ARehearsalFindsWhatLuasMatcherDoes) {
  constexpr std::array parts{"a", "b", ".", "%a", "%S", "%d",   "%%",   "[ab]",   "[^a]", "[a-c1]", "[]a]", "[%s-]",
                             "*", "+", "-", "?",  "(",  ")",    "()",   "(a*)",   "(.)",  "%1",     "%2",   "$",
                             "^", "[", "]", "%",  "%f", "%b()", "%baa", "%f[%w]", "%z",   " "};
  constexpr std::string_view letters{"aaabbc1 ()%]-^\0", 15};
  constexpr std::uint64_t seed = 1;
  Random random = Random::from_number(seed);
  const std::unique_ptr<lua_State, decltype(&lua_close)> lua(luaL_newstate(), lua_close);
  luaL_requiref(lua.get(), "string", luaopen_string, 0);
  int found = 0;
  for (int round = 0; round < 30'000; ++round) {
    std::string text;
    std::string pattern;
    for (int count = random.below(12); count > 0; --count) text += letters[random.below(letters.size())];
    for (int count = random.below(6); count > 0; --count) pattern += parts[random.below(parts.size())];
    const std::size_t rehearsed = script::dry_run(
        {.text = text, .pattern = pattern, .max_matches = std::numeric_limits<std::size_t>::max()}, [](std::size_t) {});
    const std::optional<lua_Integer> expected = matches_by_lua(lua.get(), text, pattern);
    if (!expected) continue;
    ASSERT_EQ(rehearsed, *expected) << "seed " << seed << ": '" << pattern << "' in '" << text << "'";
    found += rehearsed > 0;
  }
  EXPECT_GT(found, 3000);
}

}  // namespace
}  // namespace parlor::test
