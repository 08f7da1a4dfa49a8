#include "journal/recovery.h"
#include "server/lua/lua_server.h"

namespace parlor::test {
namespace {

std::string mark(int cell) { return fmt::format(R"({{"do":"mark","cell":{}}})", cell); }

TEST_F(LuaServer, TheStarterIsPlayedThroughACrashAndItsReplayHolds) {
  auto [first, second] = start_match("noughts");
  EXPECT_EQ(second.refusal("room.act", mark(1)), "not_your_turn");
  EXPECT_EQ(first.refusal("room.act", mark(10)), "bad_argument");
  first.call("room.act", mark(1));
  EXPECT_EQ(second.refusal("room.act", mark(1)), "occupied");
  second.call("room.act", mark(5));
  crash();

  Client& crosses = resumed(first);
  Client& noughts = resumed(second);
  crosses.call("room.act", mark(2));
  noughts.call("room.act", mark(9));
  crosses.call("room.act", mark(3));
  const Json end = noughts.call("room.view");
  EXPECT_EQ(end.at("view"), json(R"({"board":[0,0,0,null,1,null,null,null,1],"turn":null})"));
  EXPECT_EQ(end.at("result").at("winners"), json("[0]"));
  EXPECT_GE(journal::verify_match(*database.connect(), host::Content(games).with_games(folder.path).games(),
                                  text_of(end.at("match_id"))),
            5);
}

TEST_F(LuaServer, ItsBotThinksInManyRoomsAtOnce) {
  std::vector<Client*> people;
  for (int count = 0; count < 9; ++count) {
    Client& person = *people.emplace_back(&guest());
    person.call("room.create", R"({"game":"noughts"})");
    person.call("room.add_bot");
    person.call("room.ready");
    person.call("room.act", mark(5));
  }
  for (Client* person : people) {
    person->await("/view/board/4", "0");
    person->await("/view/turn", "0");
    EXPECT_EQ(std::ranges::count(person->view().at("view").at("board").as_array(), Json(1)), 1);
  }
}

TEST_F(LuaServer, AFaultRefusesThatInputAndLeavesTheRoomAsItWas) {
  auto [first, second] = start_match("adder");
  for (int total = 0; const char* fault : {"error", "float", "loop", "memory"}) {
    EXPECT_EQ(first.refusal("room.act", fmt::format(R"({{"do":"add","fault":"{}"}})", fault)), "game_error");
    EXPECT_EQ(total_after_adding(second), ++total) << fault;
  }
  crash();
  EXPECT_EQ(total_after_adding(resumed(first)), 5);
}

TEST_F(LuaServer, WhoeverKeepsMakingTheGameFailIsSlowedAlone) {
  auto [first, second] = start_match("adder");
  while (first.refusal("room.act", R"({"do":"add","fault":"error"})") != "throttled") {
  }
  EXPECT_EQ(total_after_adding(second), 1);
  first.call("room.leave");
}

TEST_F(LuaServer, AFaultInATimerClosesOnlyItsRoom) {
  auto [first, second] = start_match("adder");
  first.call("room.act", R"({"do":"add","fault":"timer"})");
  EXPECT_EQ(second.push("left").at("reason"), "game_error");
  EXPECT_EQ(step_of_a_new_room(), 1);
}

TEST_F(LuaServer, ARoomKeepsItsVersionAcrossARestart) {
  auto [first, second] = start_match("adder");
  EXPECT_EQ(total_after_adding(first), 1);
  write_adder("10");
  crash();
  EXPECT_EQ(total_after_adding(resumed(first)), 2);
  EXPECT_EQ(step_of_a_new_room(), 10);
}

TEST_F(LuaServer, ATickGameTakesControls) {
  write_adder("0", R"(game.tick_rate, game.fields.control = 50, { push = "0..9" }
                      function game.steer(state, seat, control) state.total = state.total + 49 * seat // control.push end
                      function game.tick() end)");
  auto [first, second] = start_match("adder");
  second.push("tick");
  second.send(R"([2,"room.control",[1,0,{"push":10}]])");
  EXPECT_EQ(second.push("error").at("code"), "bad_argument");
  second.send(R"([2,"room.control",[2,0,{"push":0}]])");
  EXPECT_EQ(second.push("error").at("code"), "game_error");
  second.send(R"([2,"room.control",[3,0,{"push":7}]])");
  first.await("/view/total", "14");
}

}  // namespace
}  // namespace parlor::test
