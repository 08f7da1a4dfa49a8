#include "support/lua_table.h"

namespace parlor::test {
namespace {

using testing::HasSubstr;

TEST(LuaUpgrade, ChangesTheStateAndKeepsTheTimers) {
  LuaTable match(game_that_runs("state.out = 1 room.set_timer('bell', 5)"));
  match.act();
  match.table =
      match.table.with_rules(game_that_runs("",
                                            "function game.upgrade(state) state.out = state.out + 1 end "
                                            "function game.on_timer(state, name) state.out = name .. state.out end"));
  match.take(match::FireTimer{});
  EXPECT_EQ(match.view(), R"({"out":"bell2"})");
}

TEST(LuaUpgrade, ARematchGetsTheDefaultOfANewOption) {
  LuaTable match(game_that_runs("room.finish()"));
  match.act();
  match.table = match.table.with_rules(
      game_that_runs("", "game.fields.options = { out = 'int = 7' } function game.setup(options) return options end"));
  for (const Seat seat : {0, 1}) match.take(match::SetReady{}, seat);
  EXPECT_EQ(match.view(), R"({"out":"7"})");
}

TEST(LuaUpgrade, IsRefusedForAnotherKindOfRoom) {
  const LuaTable match(game_that_runs(""));
  for (const char* top :
       {"game.seats = 3", "game.drop_in = true", "game.awaits = print", "game.tick_rate, game.tick = 20, print"}) {
    EXPECT_THAT(failure_of([&] { match.table.with_rules(game_that_runs("", top)); }),
                testing::Optional(HasSubstr("differ")));
  }
}

}  // namespace
}  // namespace parlor::test
