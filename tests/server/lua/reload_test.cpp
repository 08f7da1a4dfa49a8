#include <csignal>

#include "journal/recovery.h"
#include "platform/signals.h"
#include "server/lua/lua_server.h"

namespace parlor::test {
namespace {

constexpr const char* to_a_hundred = "function game.upgrade(state) state.total = math.max(state.total, 100) end";

class LuaReload : public LuaServer {
 protected:
  /// Returns once every loop has the folder as it is now. Games are read in order of their names, so a last one shows
  /// it.
  void reload() {
    const std::string marker = "zz" + std::to_string(++reloads_);
    folder.write(marker + "/game.lua", "return { fields = {}, setup = print, view = print }");
    platform::catch_reload_signal();
    if (!settings.rooms.follow_edits) std::raise(SIGUSR1);
    for (std::size_t count = 0; count < 4 * settings.threads; ++count) {
      Client& prober = guest();
      while (prober.refusal("room.create", fmt::format(R"({{"game":"{}"}})", marker)) == "no_such_game") {
      }
    }
  }

 private:
  int reloads_ = 0;
};

TEST_F(LuaReload, NewRoomsTakeTheNewVersionAndARunningOneKeepsItsOwn) {
  auto [first, second] = start_match("adder");
  write_adder("10");
  reload();
  EXPECT_EQ(step_of_a_new_room(), 10);
  EXPECT_EQ(total_after_adding(first), 1);
}

TEST_F(LuaReload, JoinOrCreateLeadsToARoomOnTheNewestVersion) {
  const Json old_room = guest().call("room.join_or_create", R"({"game":"adder"})").at("room");
  write_adder("10");
  reload();
  const Json new_room = guest().call("room.join_or_create", R"({"game":"adder"})").at("room");
  EXPECT_NE(new_room, old_room);
  EXPECT_EQ(guest().call("room.join_or_create", R"({"game":"adder"})").at("room"), new_room);
}

TEST_F(LuaReload, ATicketThatWaitsThroughAReloadGetsTheNewVersion) {
  Client& first = guest();
  first.call("queue.join", R"({"game":"adder"})");
  write_adder("10");
  reload();
  guest().call("queue.join", R"({"game":"adder"})");
  first.await("/phase", R"("playing")");
  EXPECT_EQ(total_after_adding(first), 10);
}

TEST_F(LuaReload, AVersionThatCameByAReloadIsStillThereAfterACrash) {
  ports();
  write_adder("10");
  reload();
  auto [first, second] = start_match("adder");
  EXPECT_EQ(total_after_adding(first), 10);
  write_adder("1000");
  crash();
  EXPECT_EQ(total_after_adding(resumed(first)), 20);
}

TEST_F(LuaReload, AnUpgradeMovesARoomForGood) {
  auto [first, second] = start_match("adder");
  EXPECT_EQ(total_after_adding(first), 1);
  write_adder("10", to_a_hundred);
  reload();
  second.await("/view/total", "100");
  EXPECT_EQ(total_after_adding(first), 110);
  write_adder("1000");
  crash();
  EXPECT_EQ(total_after_adding(resumed(first)), 120);
}

TEST_F(LuaReload, AnUpgradeAlsoFollowsARestart) {
  auto [first, second] = start_match("adder");
  EXPECT_EQ(total_after_adding(first), 1);
  write_adder("10", to_a_hundred);
  crash();
  EXPECT_EQ(total_after_adding(resumed(first)), 110);
}

TEST_F(LuaReload, AVersionThatFailsToLoadOrToUpgradeChangesNothing) {
  auto [first, second] = start_match("adder");
  write_adder("10", "not lua");
  reload();
  EXPECT_EQ(step_of_a_new_room(), 1);
  for (int total = 0; const char* more : {"function game.upgrade(state) state.total = 50 error('no') end",
                                          "function game.upgrade(state) state.total = 'no number' end",
                                          "function game.upgrade() end game.seats = 3"}) {
    write_adder("10", more);
    reload();
    EXPECT_EQ(total_after_adding(first), ++total) << more;
  }
}

TEST_F(LuaReload, UnderWatchARoomThatFitsTakesASavedChange) {
  settings.rooms.follow_edits = true;
  auto [first, second] = start_match("adder");
  EXPECT_EQ(total_after_adding(first), 1);
  write_adder("10", "function game.view(state) return { total = -state.total } end");
  second.await("/view/total", "-1");
  EXPECT_EQ(total_after_adding(first), -11);
}

TEST_F(LuaReload, ATickingRoomMovesAndTicksOn) {
  const auto ticking = [](std::string_view total) {
    return fmt::format("game.tick_rate = 50 function game.tick(state) state.total = {} end function game.upgrade() end",
                       total);
  };
  write_adder("0", ticking("1"));
  auto [first, second] = start_match("adder");
  first.await("/view/total", "1");
  write_adder("0", ticking("math.min(state.total + 1, 30)"));
  reload();
  first.await("/view/total", "30");
}

}  // namespace
}  // namespace parlor::test
