#include <thread>

#include "support/turn_games.h"

namespace parlor::test {
namespace {

using namespace std::chrono_literals;

using Clocks = WithTurnGames<ServerTest>;
using StoredClocks = WithTurnGames<EachEngine>;
PARLOR_ON_EACH_ENGINE(StoredClocks);

std::string move_at(const Json& at) { return fmt::format(R"({{"do":"move","at":"{}"}})", text_of(at)); }

TEST_F(Clocks, EveryoneSeesTheClockOfTheSeatToMove) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":600000)");
  Client& onlooker = watcher();
  const std::int64_t now = onlooker.push("time").as_int64();
  const Json clocks = onlooker.view().at("clocks");
  EXPECT_GE(clocks.at(0).as_int64(), 600'000);
  EXPECT_LE(clocks.at(0).as_int64(), now + 600'000);
  EXPECT_EQ(clocks.at(1), nullptr);
  for (Client* client : {&first, &second}) EXPECT_EQ(client->call("room.view").at("clocks"), clocks);

  first.call("room.act", a_move);
  onlooker.await("/clocks/0", "null");
  EXPECT_GE(onlooker.view().at("clocks").at(1).as_int64(), now + 600'000);
  first.call("room.act", finish("[0]"));
  onlooker.await("/clocks", "[null,null]");
}

TEST_F(Clocks, NeitherARefusalNorAResumeWindsAClockBack) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":600000)");
  const Json clocks = first.view().at("clocks");
  std::this_thread::sleep_for(5ms);
  EXPECT_EQ(first.refusal("room.act", R"({"do":"move","by":"cheat"})"), "illegal");
  first.socket().close();
  second.await("/seats/0/online", "false");
  EXPECT_EQ(resumed(first).call("room.view").at("clocks"), clocks);
}

TEST_F(Clocks, TheDefaultIsTheGamesAndABadClockIsRefused) {
  Client& client = guest();
  const auto clock_of = [&](std::string_view wanted) {
    client.call("room.create", wanted);
    Json turn_ms = client.view().at("turn_ms");
    client.call("room.leave");
    return turn_ms;
  };
  EXPECT_EQ(clock_of(R"({"game":"turns"})"), 0);
  EXPECT_EQ(clock_of(R"({"game":"doudizhu"})"), 30'000);
  EXPECT_EQ(clock_of(R"({"game":"doudizhu","turn_ms":0})"), 0);
  EXPECT_EQ(clock_of(R"({"game":"turns","turn_ms":86400000})"), 86'400'000);
  for (const char* turn_ms : {"-1", "99", "86400001", R"("soon")"}) {
    EXPECT_EQ(client.refusal("room.create", fmt::format(R"({{"game":"turns","turn_ms":{}}})", turn_ms)),
              "bad_argument");
  }
  EXPECT_EQ(client.refusal("room.create", R"({"game":"relay","turn_ms":1000})"), "bad_argument");
}

TEST_F(Clocks, RunningOutLosesUnlessTheGameSaysOtherwise) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":100)");
  second.await("/result", R"({"winners":[1],"reason":"time","scores":[]})");
  EXPECT_EQ(first.refusal("room.act", a_move), "not_playing");
}

TEST_F(Clocks, AMoveThatTheClockOvertookIsStale) {
  auto [first, second] = pair_at(R"("game":"lenient","turn_ms":100,"options":{"length":1})");
  const Json at = first.view().at("at");
  second.await("/view/moves", R"(["0 clock"])");
  EXPECT_EQ(first.refusal("room.act", move_at(at)), "stale");
  EXPECT_EQ(first.refusal("room.act", move_at(first.view().at("at"))), "not_your_turn");
  EXPECT_EQ(second.view().at("at"), at);
}

TEST_F(Clocks, DouDizhuPassesForABidder) {
  Client& first = host(R"("game":"doudizhu","turn_ms":100)");
  for (Client* client : {&player(), &player(), &first}) client->call("room.ready");
  first.await("/view/bids/0", R"({"seat":0,"points":0})");
}

TEST_P(StoredClocks, AClockKeepsTheTimeThatItHasUsedAndStandsStillWhileTheServerIsDown) {
  constexpr auto used = 200ms;
  ports();
  const auto began = std::chrono::steady_clock::now();
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":600000)");
  const Json clocks = first.view().at("clocks");
  std::this_thread::sleep_for(used);
  stop();
  const auto stopped = std::chrono::steady_clock::now();
  std::this_thread::sleep_for(1s);
  const auto restarted = std::chrono::steady_clock::now();

  Client& back = resumed(first);
  const std::chrono::milliseconds room_time(back.push("time").as_int64());
  const auto uptime = (stopped - began) + (std::chrono::steady_clock::now() - restarted);
  EXPECT_EQ(back.call("room.view").at("clocks"), clocks);
  EXPECT_GE(room_time + 600'000ms, std::chrono::milliseconds(clocks.at(0).as_int64()) + used);
  EXPECT_LE(room_time, uptime + 2ms);  // each run's clock is rounded to a millisecond
}

TEST_F(Clocks, AnUnbrokenTurnEndsAfterThreeClocks) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":1000)");
  const std::int64_t first_deadline = first.view().at("clocks").at(0).as_int64();
  std::int64_t last_deadline = 0;
  while (first.refusal("room.act", R"({"do":"emote","restart":false})").empty()) {
    if (const Json clock = first.view().at("clocks").at(0); !clock.is_null()) last_deadline = clock.as_int64();
    std::this_thread::sleep_for(50ms);
  }
  EXPECT_EQ(last_deadline, first_deadline + 2000);
  second.await("/result", R"({"winners":[1],"reason":"time","scores":[]})");
}

TEST_F(Clocks, AGameCanRestartAClockForAsLongAsItLikes) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":1000)");
  const std::int64_t first_deadline = first.view().at("clocks").at(0).as_int64();
  while (first.view().at("clocks").at(0).as_int64() <= first_deadline + 2000) {
    std::this_thread::sleep_for(50ms);
    first.call("room.act", R"({"do":"emote","restart":true})");
  }
  EXPECT_EQ(first.view().at("phase"), "playing");
}

TEST_F(Clocks, AClockStartsWhenItsMoveIsReleased) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":1000)");
  const auto sql = database.connect();
  sql->begin(store::Access::write);
  const std::int64_t move = first.send_call("room.act", a_move);
  std::this_thread::sleep_for(1500ms);
  sql->rollback();
  first.reply_to(move);
  EXPECT_EQ(second.refusal("room.act", a_move), "");
}

TEST_F(Clocks, ATurnThatBeginsWithoutItsPlayerHasNoClockUntilThePlayerIsBack) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":600000)");
  second.socket().close();
  first.await("/seats/1/online", "false");
  first.call("room.act", a_move);
  EXPECT_EQ(first.view().at("clocks"), json("[null,null]"));
  EXPECT_GE(resumed(second).call("room.view").at("clocks").at(1).as_int64(), 600'000);
}

TEST_P(StoredClocks, AfterARestartAClockWaitsForItsPlayer) {
  settings.rooms.restart_wait_ms = 600'000;
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":2000)");
  stop();
  Client& early = resumed(second);
  const Json paused_at = early.push("time");
  EXPECT_EQ(early.push("paused"), paused_at);
  std::this_thread::sleep_for(2100ms);
  Client& late = resumed(first);
  EXPECT_EQ(late.refusal("room.act", a_move), "");
  EXPECT_EQ(early.push("time"), paused_at);
}

TEST_P(StoredClocks, AClockRunsOutAfterARestart) {
  settings.rooms.restart_wait_ms = 100;
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":1500)");
  stop();
  resumed(second).await("/result", R"({"winners":[1],"reason":"time","scores":[]})");
}

}  // namespace
}  // namespace parlor::test
