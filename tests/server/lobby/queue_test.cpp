#include <thread>

#include "support/turn_games.h"

namespace parlor::test {
namespace {

using namespace std::chrono_literals;

constexpr std::string_view turns = R"({"game":"turns"})";

template <class Fixture>
class WithQueue : public WithTurnGames<Fixture> {
 protected:
  Client& queued(std::string_view wanted = turns) {
    Client& client = this->guest();
    client.call("queue.join", wanted);
    return client;
  }

  static Json room_of(Client& client) { return client.push("view").at("room"); }

  static bool meet(Client& one, Client& other) { return room_of(one) == room_of(other); }

  /// Lasts for two passes of a matchmaker, which seats a table of one at its first.
  void let_passes_go_by() {
    constexpr std::string_view alone = R"({"game":"turns","options":{"seats":1}})";
    for (int pass = 0; pass < 2; ++pass) room_of(queued(alone));
  }
};

using Queue = WithQueue<ServerTest>;
using QueueOnEachTransport = WithQueue<EachTransport>;
PARLOR_ON_EACH_TRANSPORT(QueueOnEachTransport);

TEST_F(Queue, MatchedPlayersFindTheirRatedMatchBegunWithAClockAndNoOwner) {
  Client& first = guest();
  EXPECT_EQ(first.call("queue.join", turns), json(R"({"bots_after_ms":null})"));
  Client& second = queued();
  EXPECT_TRUE(meet(first, second));
  const Json view = first.view();
  EXPECT_EQ(view.at("phase"), "playing");
  EXPECT_EQ(view.at("rated"), true);
  EXPECT_EQ(view.at("turn_ms"), 60'000);
  EXPECT_EQ(view.at("owner"), nullptr);
  EXPECT_NE(view.at("seat"), second.view().at("seat"));
  EXPECT_EQ(first.refusal("room.kick", naming(second)), "not_owner");
  EXPECT_EQ(first.refusal("queue.leave"), "already_in_room");
  EXPECT_EQ(first.refusal("queue.join", turns), "already_in_room");
}

TEST_F(Queue, PlayersMeetOnlyWithTheSameGameOptionsAndClock) {
  const std::array wishes{R"({"game":"turns"})", R"({"game":"lenient"})", R"({"game":"turns","turn_ms":0})",
                          R"({"game":"turns","options":{"length":5}})"};
  std::vector<Client*> firsts;
  firsts.reserve(wishes.size());
  for (const char* wanted : wishes) firsts.push_back(&queued(wanted));
  for (std::size_t kind = 0; kind < wishes.size(); ++kind) EXPECT_TRUE(meet(queued(wishes.at(kind)), *firsts[kind]));
}

TEST_F(Queue, EachRefusalHasItsCode) {
  Client& client = connect();
  client.hello();
  EXPECT_EQ(client.refusal("queue.join", turns), "unauthenticated");
  client.call("auth.guest");
  EXPECT_EQ(client.refusal("queue.leave"), "");
  EXPECT_EQ(client.refusal("queue.join", R"({"game":"chess"})"), "no_such_game");
  EXPECT_EQ(client.refusal("queue.join", R"({"game":"relay"})"), "no_queue");
  EXPECT_EQ(client.refusal("queue.join", R"({"game":"turns","turn_ms":1})"), "bad_argument");
  client.call("queue.join", turns);
  for (const char* route : {"queue.join", "room.create", "room.join_or_create", "auth.guest", "auth.logout"})
    EXPECT_EQ(client.refusal(route, turns), "already_queued") << route;
  EXPECT_EQ(client.refusal("room.join", R"({"room":"r"})"), "already_queued");
}

TEST_F(Queue, ACancelledTicketIsNotMatched) {
  Client& quitter = queued();
  quitter.call("queue.leave");
  EXPECT_EQ(quitter.push("unqueued").at("reason"), "left");
  Client& first = queued();
  Client& second = queued();
  EXPECT_TRUE(meet(first, second));
  EXPECT_EQ(quitter.refusal("room.view"), "not_in_room");
}

TEST_F(Queue, ADroppedLinkEndsTheTicket) {
  settings.threads = 1;  // so that the close is seen before the next connection
  Client& dropped = queued();
  dropped.socket().close();
  let_passes_go_by();
  Client& back = resumed(dropped);
  EXPECT_EQ(back.push("unqueued").at("reason"), "dropped");
  EXPECT_EQ(back.refusal("queue.join", turns), "");
}

TEST_F(Queue, ARestartEndsATicketAndKeepsAMatch) {
  Client& first = queued();
  room_of(queued());
  const Json room = room_of(first);
  Client& waiting = queued();
  stop();
  EXPECT_EQ(resumed(first).call("room.view").at("room"), room);
  EXPECT_EQ(resumed(waiting).refusal("queue.join", turns), "");
}

TEST_F(Queue, TheWindowWidensUntilUnequalPlayersMeet) {
  auto [winner, loser] = rated_pair(R"("game":"turns")");
  winner.call("room.act", finish("[0]"));  // 1605 against 1395, which the window reaches after 2.2 s
  const auto began = std::chrono::steady_clock::now();
  for (Client* client : {&winner, &loser}) {
    client->call("room.leave");
    client->unread_pushes.clear();
    client->call("queue.join", turns);
  }
  EXPECT_TRUE(meet(winner, loser));
  EXPECT_GE(std::chrono::steady_clock::now() - began, 2199ms);
}

TEST_F(Queue, BotsFillTheTableAfterTheStatedWaitForThoseWhoAllowThem) {
  settings.bots_after_ms = 300;
  Client& purist = queued(R"({"game":"turns","options":{"seats":3}})");
  Client& client = guest();
  const auto began = std::chrono::steady_clock::now();
  EXPECT_EQ(client.call("queue.join", R"({"game":"turns","options":{"seats":3},"bots":true})").at("bots_after_ms"),
            300);
  EXPECT_EQ(client.push("view").at("rated"), false);
  EXPECT_GE(std::chrono::steady_clock::now() - began, 299ms);
  client.call("room.act", a_move);
  client.await("/view/moves", R"(["0 person","1 bot 2 saw 101","2 bot 2 saw 102"])");
  EXPECT_EQ(purist.refusal("queue.leave"), "");
}

TEST_F(Queue, AGameWithoutABotPromisesNone) {
  settings.bots_after_ms = 0;
  Client& client = guest();
  EXPECT_EQ(client.call("queue.join", R"({"game":"probe","bots":true})").at("bots_after_ms"), nullptr);
  EXPECT_TRUE(meet(queued(R"({"game":"probe"})"), client));
}

TEST_F(Queue, AGameThatFailsToStartEndsTheTicketsAndLeavesNoRoom) {
  constexpr std::string_view broken = R"({"game":"turns","options":{"flaw":"setup_throws"}})";
  for (Client* client : {&queued(broken), &queued(broken)}) {
    EXPECT_EQ(client->push("unqueued").at("reason"), "game_error");
    EXPECT_EQ(client->refusal("room.view"), "not_in_room");
  }
  EXPECT_EQ(room_count(), 0);
}

TEST_F(Queue, AMatchThatCannotBeStoredEndsTheTicketsAndLeavesNoRoom) {
  Client& first = queued();
  database.connect()->run("ALTER TABLE parlor_rooms RENAME TO elsewhere");
  for (Client* client : {&queued(), &first}) EXPECT_EQ(client->push("unqueued").at("reason"), "unavailable");
  database.connect()->run("ALTER TABLE elsewhere RENAME TO parlor_rooms");
  EXPECT_EQ(room_count(), 0);
  first.call("queue.join", turns);
  EXPECT_TRUE(meet(queued(), first));
}

TEST_P(QueueOnEachTransport, QueueingTwiceOrFromTwoSocketsGivesOneTicket) {
  constexpr std::string_view ada = R"({"name":"Ada","password":"correct horse"})";
  Client& phone = guest();
  phone.call("auth.register", ada);
  const std::int64_t once = phone.send_call("queue.join", turns);
  EXPECT_EQ(phone.refusal("queue.join", turns), "already_queued");
  phone.send(fmt::format(R"([1,{},"queue.join",{}])", once, turns));
  EXPECT_EQ(phone.reply_to(once).at(3), nullptr);
  Client& same_session = resumed(phone);
  EXPECT_EQ(same_session.refusal("queue.join", turns), "already_queued");

  Client& laptop = connect();
  laptop.hello();
  laptop.call("auth.login", ada);
  EXPECT_EQ(same_session.bye(), "replaced");
  laptop.call("queue.join", turns);
  let_passes_go_by();
  EXPECT_EQ(laptop.refusal("room.view"), "not_in_room");
  EXPECT_TRUE(meet(laptop, queued()));
}

TEST_P(QueueOnEachTransport, CancellingAndQueueingAgainAroundAMatchGivesOneMatchAndOneRatingChange) {
  Client& steady = queued();
  Client& fickle = guest();
  // Each ticket lives a little longer, so that the pass comes before, during or after a cancel.
  for (auto lifetime = 0us; fickle.refusal("queue.join", turns).empty(); lifetime += 100us) {
    std::this_thread::sleep_for(lifetime);
    if (fickle.refusal("queue.leave") == "already_in_room") break;
    EXPECT_EQ(fickle.push("unqueued").at("reason"), "left");
  }
  EXPECT_EQ(fickle.refusal("queue.join", turns), "already_in_room");
  EXPECT_TRUE(meet(fickle, steady));
  EXPECT_EQ(room_count(), 1);

  const std::int64_t seat = fickle.view().at("seat").as_int64();
  move_once(seat == 0 ? std::vector{&fickle, &steady} : std::vector{&steady, &fickle});
  fickle.call("room.act", finish(fmt::format("[{}]", seat)));
  EXPECT_EQ(fickle.call("player.profile").at("games"),
            json(R"([{"game":"turns","played":1,"won":1,"rating":1605,"change":105}])"));
}

TEST_P(QueueOnEachTransport, MatchedPlayersWhoNeverArriveLeaveNoRoom) {
  settings.rooms.seat_hold_ms = 50;
  constexpr std::string_view covered = R"({"game":"covered","options":{"seats":3}})";
  std::vector<Client*> crowd(18);
  for (Client*& client : crowd) client = &guest();
  for (Client* client : crowd) client->send_call("queue.join", covered);
  room_of(*crowd.front());
  for (Client* client : crowd) client->socket().close();
  eventually([&] { return room_count() == 0; });
  eventually([&] { return database.connect()->number("SELECT COUNT(*) FROM parlor_rooms") == 0; });
}

TEST_F(Queue, ThoseWhoDropAsTheirMatchIsBeingStoredLeaveNoRoom) {
  settings.rooms.seat_hold_ms = 50;
  Client& first = guest();
  Client& second = guest();
  room_count();
  {
    const auto sql = database.connect();
    for (Client* client : {&first, &second}) client->call("queue.join", turns);
    const store::Transaction slow_disk(*sql, store::Access::write);
    eventually([&] { return room_count() == 1; });
    for (Client* client : {&first, &second}) client->socket().close();
  }
  eventually([&] { return room_count() == 0; });
}

}  // namespace
}  // namespace parlor::test
