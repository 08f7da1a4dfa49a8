// Join-or-create, private rooms and the owner.
#include <gmock/gmock.h>

#include "support/turn_games.h"

namespace parlor::test {
namespace {

class Lobby : public WithTurnGames<ServerTest> {
 protected:
  Json room_for(std::string_view wanted) { return guest().call("room.join_or_create", wanted).at("room"); }
};

TEST_F(Lobby, JoinOrCreateMeetsOnlyTheSameGameOptionsAndClock) {
  const Json room = room_for(R"({"game":"turns"})");
  for (const char* other : {R"({"game":"lenient"})", R"({"game":"turns","options":{"length":5}})",
                            R"({"game":"turns","turn_ms":5000})", R"({"game":"turns","listed":false})"}) {
    EXPECT_NE(room_for(other), room) << other;
  }
  EXPECT_EQ(room_for(R"({"game":"turns","options":{"seats":2},"turn_ms":0})"), room);  // the defaults, spelled out
  EXPECT_NE(room_for(R"({"game":"turns"})"), room);
}

TEST_F(Lobby, JoinOrCreateRefusesAsCreateDoes) {
  Client& client = connect();
  client.hello();
  EXPECT_EQ(client.refusal("room.join_or_create", R"({"game":"turns"})"), "unauthenticated");
  client.call("auth.guest");
  EXPECT_EQ(client.refusal("room.join_or_create", R"({"game":"chess"})"), "no_such_game");
  EXPECT_EQ(client.refusal("room.join_or_create", R"({"game":"turns","options":{"seats":0}})"), "bad_argument");
  EXPECT_EQ(client.call("room.join_or_create", R"({"game":"turns"})").at("seat"), 0);
  EXPECT_EQ(client.refusal("room.join_or_create", R"({"game":"turns"})"), "already_in_room");
}

TEST_F(Lobby, SimultaneousCallsOnDifferentLoopsFillEachRoomBeforeTheNext) {
  std::vector<Client*> crowd(30);
  for (Client*& client : crowd) client = &guest();
  for (Client* client : crowd) client->send_call("room.join_or_create", R"({"game":"turns","options":{"seats":3}})");
  std::map<std::string, int> taken;
  for (Client* client : crowd) ++taken[text_of(client->reply_to(client->last_call).at(4).at("room"))];
  EXPECT_THAT(taken, testing::Each(testing::Pair(testing::_, 3)));
  EXPECT_EQ(room_count(), 10);
}

TEST_F(Lobby, JoinOrCreateTakesASeatThatCameFree) {
  Client& owner = host(R"("game":"turns")");
  owner.call("room.add_bot");
  Client& turned_away = guest();
  EXPECT_NE(turned_away.call("room.join_or_create", R"({"game":"turns"})").at("room"), "r");
  turned_away.call("room.leave");
  owner.call("room.kick", R"({"player":"bot:1"})");
  EXPECT_EQ(room_for(R"({"game":"turns"})"), "r");
}

TEST_F(Lobby, JoinOrCreatePassesOverARoomWhosePlayersHaveAllDropped) {
  Client& owner = host(R"("game":"turns")");
  Client& onlooker = watcher();
  owner.socket().close();
  onlooker.await("/seats/0/online", "false");
  EXPECT_NE(room_for(R"({"game":"turns"})"), "r");
}

TEST_F(Lobby, JoinOrCreatePassesOverARoomThatKickedTheCaller) {
  Client& owner = host(R"("game":"turns")");
  Client& unwanted = player();
  owner.call("room.kick", naming(unwanted));
  unwanted.push("left");
  EXPECT_NE(unwanted.call("room.join_or_create", R"({"game":"turns"})").at("room"), "r");
}

TEST_F(Lobby, JoinOrCreatePassesOverARoomThatAllAreLeaving) {
  settings.threads = 1;  // so that a pong shows that the call before it has reached the room
  Client& first = host(R"("game":"turns","options":{"seats":3})");
  Client& second = player();
  Client& newcomer = guest();
  const auto send = [](Client& client, std::string_view route, std::string_view args) {
    client.send_call(route, args);
    client.send("[3,0,0]");
    while (client.next().at(0) != 3) continue;
  };
  {
    const auto sql = database.connect();
    const store::Transaction slow_disk(*sql, store::Access::write);
    send(first, "room.leave", "{}");
    send(second, "room.leave", "{}");
    send(newcomer, "room.join_or_create", R"({"game":"turns","options":{"seats":3}})");
  }
  EXPECT_EQ(newcomer.reply_to(newcomer.last_call).at(3), nullptr);
}

TEST_F(Lobby, APrivateRoomIsFoundOnlyByItsIdEvenAfterARestart) {
  Client& owner = host(R"("game":"turns","listed":false)");
  EXPECT_EQ(room_count(), 0);
  stop();
  EXPECT_EQ(resumed(owner).call("room.view").at("listed"), false);
  EXPECT_EQ(room_count(), 0);
  EXPECT_NE(room_for(R"({"game":"turns"})"), "r");
  EXPECT_EQ(player().view().at("seat"), 1);
}

TEST_F(Lobby, AKickedPlayerIsToldAndStaysOutEvenAfterARestart) {
  Client& owner = host(R"("game":"turns")");
  Client& unwanted = player();
  EXPECT_EQ(unwanted.refusal("room.kick", naming(owner)), "not_owner");
  EXPECT_EQ(owner.refusal("room.kick", naming(owner)), "bad_argument");
  EXPECT_EQ(owner.refusal("room.kick", naming(guest())), "no_such_player");
  owner.call("room.kick", naming(unwanted));
  EXPECT_EQ(owner.view().at("seats").at(1), nullptr);
  EXPECT_EQ(unwanted.push("left"), json(R"({"room":"r","reason":"kicked"})"));
  stop();
  Client& back = resumed(unwanted);
  for (const char* args : {R"({"room":"r"})", R"({"room":"r","watch":true})"})
    EXPECT_EQ(back.refusal("room.join", args), "kicked");
}

TEST_F(Lobby, DuringAMatchOnlyWatchersCanBeKicked) {
  auto [owner, other] = pair_at(R"("game":"turns")");
  Client& onlooker = watcher();
  EXPECT_EQ(owner.refusal("room.kick", naming(other)), "already_playing");
  owner.call("room.kick", naming(onlooker));
  EXPECT_EQ(onlooker.push("left").at("reason"), "kicked");
  EXPECT_EQ(owner.view().at("phase"), "playing");
}

TEST_F(Lobby, ADroppedPlayerLearnsOfAKickOnResuming) {
  Client& owner = host(R"("game":"turns")");
  Client& absent = player();
  const std::string who = naming(absent);
  absent.socket().close();
  owner.await("/seats/1/online", "false");
  owner.call("room.kick", who);
  EXPECT_EQ(resumed(absent).push("left").at("reason"), "kicked");
}

TEST_F(Lobby, TheOwnerIsTheSeatedPlayerWhoHasBeenThereLongest) {
  Client& founder = host(R"("game":"turns","options":{"seats":3})");
  Client& onlooker = watcher();
  Client& heir = player();
  founder.call("room.leave");
  founder.call("room.join", R"({"room":"r"})");
  EXPECT_EQ(text_of(onlooker.call("room.view").at("owner")), player_of(heir));
  EXPECT_EQ(founder.refusal("room.add_bot"), "not_owner");
}

}  // namespace
}  // namespace parlor::test
