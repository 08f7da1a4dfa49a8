// Rooms before their match: who can find one, and who keeps a seat in it.
#include <boost/json/serialize.hpp>

#include "support/turn_games.h"

namespace parlor::test {
namespace {

using WaitingRooms = WithTurnGames<ServerTest>;

TEST_F(WaitingRooms, AHostAloneOutlastsTheSeatHoldAndIsOutOfTheListMeanwhile) {
  settings.rooms.seat_hold_ms = 1000;
  Client& phone = host(R"("game":"turns")");
  phone.socket().close();
  eventually([&] { return room_count() == 0; });

  // One who drops later, and is not alone, shows that a whole hold has passed.
  Client& stranger = guest();
  Client& witness = guest();
  const Json other_room = stranger.call("room.join_or_create", R"({"game":"turns"})").at("room");
  EXPECT_NE(other_room, "r");
  witness.call("room.join", serialize(Json{{"room", other_room}}));
  stranger.socket().close();
  witness.await("/seats/0", "null");

  Client& invited = player();
  EXPECT_EQ(resumed(phone).call("room.view").at("seat"), 0);
  invited.await("/seats/0/online", "true");
  EXPECT_EQ(room_count(), 2);
}

TEST_F(WaitingRooms, AnIdlePlayerLosesTheSeatThatStrangersAreLedTo) {
  settings.rooms.ready_timeout_ms = 50;
  Client& idle = guest();
  Client& eager = guest();
  for (Client* client : {&idle, &eager}) client->call("room.join_or_create", R"({"game":"turns"})");
  eager.call("room.ready");
  EXPECT_EQ(idle.push("left").at("reason"), "idle");

  settings.rooms.ready_timeout_ms = 600'000;
  stop();
  Client& back = resumed(eager);
  back.await("/seats/1/online", "true");
  Client& next = guest();
  next.call("room.join_or_create", R"({"game":"turns"})");
  next.call("room.ready");
  back.await("/phase", R"("playing")");
}

TEST_F(WaitingRooms, FriendsMayTakeTheirTime) {
  settings.rooms.ready_timeout_ms = 1;
  Client& slow = host(R"("game":"turns")");
  player().call("room.ready");
  paired(R"("game":"turns")");  // which takes a pass of the queue
  slow.call("room.ready");
  EXPECT_EQ(slow.view().at("phase"), "playing");
}

TEST_F(WaitingRooms, AGuesserIsThrottledAndStillEntersTheRoomsThatNeedNoGuessing) {
  settings.unthrottled.clear();
  const auto create = [&](std::string_view more) {
    return serialize(
        Json{{"room", guest().call("room.create", fmt::format(R"({{"game":"relay"{}}})", more)).at("room")}});
  };
  const std::string listed = create("");
  const std::string random = create(R"(,"listed":false)");
  const std::string chosen = create(R"(,"listed":false,"room":"4711")");
  EXPECT_EQ(text_of(json(random).at("room")).size(), 12);

  Client& guesser = guest();
  int misses = 0;
  while (misses <= 100 && guesser.refusal("room.join", R"({"room":"nowhere"})") == "no_such_room") ++misses;
  EXPECT_GE(misses, 60);
  EXPECT_LE(misses, 100);
  // One more try comes back every two seconds.
  eventually([&] {
    guesser.refusal("room.leave");
    guesser.refusal("room.join", R"({"room":"nowhere"})");
    return guesser.refusal("room.join", chosen) == "throttled";
  });
  for (const std::string& room : {listed, random}) EXPECT_EQ(guest().refusal("room.join", room), "");
}

TEST_F(WaitingRooms, MakingRoomsIsNoFastWayToLearnWhichIdsAreInUse) {
  settings.unthrottled.clear();
  Client& guesser = guest();
  const auto create = [&](const std::string& id) {
    guesser.refusal("room.leave");
    return guesser.refusal("room.create", fmt::format(R"({{"game":"relay","room":"{}"}})", id));
  };
  int made = 0;
  while (create(std::to_string(made)).empty()) ++made;
  EXPECT_GE(made, 300);
  EXPECT_LE(made, 400);
  EXPECT_EQ(create("too long to guess"), "");
}

TEST_F(WaitingRooms, AWatcherWhoLeavesCostsEachOfTheOthersOneEntry) {
  Client& owner = host(R"("game":"turns")");
  Client& first = watcher();
  for (int more = 0; more < 40; ++more) watcher();
  owner.call("room.view");
  owner.unread_pushes.clear();
  first.call("room.leave");
  EXPECT_LT(serialize(owner.push("patch")).size(), 100);
  EXPECT_EQ(owner.view().at("watchers").as_array().size(), 40);
}

}  // namespace
}  // namespace parlor::test
