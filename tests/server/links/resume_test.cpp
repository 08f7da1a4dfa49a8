#include <random>

#include "support/server_fixture.h"

namespace parlor::test {
namespace {

using Resume = EachTransport;
PARLOR_ON_EACH_TRANSPORT(Resume);

TEST_P(Resume, ADroppedPlayerKeepsTheSeatAndGetsWhatItMissed) {
  auto [away, other] = start_match("probe");
  away.socket().close();
  other.await("/seats/0/online", "false");
  other.call("room.act", R"({"do":"announce"})");

  Client& back = connect();
  const Json welcome = back.resume(away);
  EXPECT_EQ(welcome.at("replayed"), true);
  EXPECT_EQ(welcome.at("room"), "r");
  EXPECT_EQ(back.next().at(2), "event");
  EXPECT_EQ(back.next().at(2), "event");
  EXPECT_EQ(back.push("view").at("view").at("counted"), json("[1]"));
  other.await("/seats/0/online", "true");
}

TEST_P(Resume, WhileTheOldLinkLooksAliveTheGameSeesNothing) {
  auto [old, other] = start_match("probe");
  Client& fresh = connect();
  EXPECT_EQ(fresh.resume(old).at("resumed"), true);
  EXPECT_EQ(old.bye(), "replaced");
  const Json view = fresh.call("room.view");
  EXPECT_EQ(view.at("seat"), 0);
  EXPECT_EQ(view.at("view").at("seat_changes"), 0);
}

TEST_P(Resume, ATokenAloneRegainsTheSeatAndCountsFromOne) {
  auto [killed, other] = start_match("gomoku");
  killed.socket().close();
  Client& restarted = connect();
  const Json welcome = restarted.resume(killed, false);
  EXPECT_EQ(welcome.at("replayed"), false);
  EXPECT_EQ(welcome.at("last_call"), killed.last_call);
  EXPECT_EQ(restarted.reply_to(restarted.send_call("room.act", place(7, 7))).at(1), 1);
  EXPECT_EQ(restarted.view().at("view").at("moves"), json("[[7,7]]"));
}

TEST_P(Resume, AResentCallTakesEffectOnceAndIsAnsweredAgain) {
  auto [caller, other] = start_match("probe");
  const std::int64_t call = caller.send_call("room.act", R"({"do":"count"})");
  other.await("/view/counted", "[0]");
  for (const bool with_seen : {true, false}) {
    Client& back = connect();
    back.resume(caller, with_seen);
    back.send(fmt::format(R"([1,{},"room.act",{{"do":"count"}}])", call));
    EXPECT_EQ(back.reply_to(call).at(3), nullptr);
    EXPECT_EQ(back.call("room.view").at("view").at("counted"), json("[0]"));
    caller.last_call = back.last_call;
  }
}

TEST_P(Resume, AnAcknowledgedCallIsForgottenAndDoesNotRunAgain) {
  auto [caller, other] = start_match("probe");
  caller.call("room.act", R"({"do":"count"})");
  caller.send(fmt::format("[3,{},0]", caller.seen));
  --caller.last_call;
  EXPECT_EQ(caller.refusal("room.act", R"({"do":"count"})"), "forgotten");
  EXPECT_EQ(caller.call("room.view").at("view").at("counted"), json("[0]"));
}

TEST_P(Resume, AfterAnOverflowItCountsOnFromSeenWithAWholeView) {
  auto [away, other] = start_match("probe");
  away.socket().close();
  for (int events = 0; events < 1100; events += 2) other.call("room.act", R"({"do":"announce"})");
  Client& back = connect();
  const Json welcome = back.resume(away);
  EXPECT_EQ(welcome.at("resumed"), true);
  EXPECT_EQ(welcome.at("replayed"), false);
  EXPECT_EQ(back.next().at(2), "view");
  Client& again = connect();  // as if that welcome had been lost
  EXPECT_EQ(again.resume(away).at("replayed"), false);
  EXPECT_EQ(again.reply_to(again.send_call("room.list")).at(1), away.seen + 1);
}

TEST_P(Resume, AMatchWaitsForAReadyPlayerWhoHasDropped) {
  Client& host = guest();
  Client& away = guest();
  host.call("room.create", R"({"game":"gomoku","room":"r"})");
  away.call("room.join", R"({"room":"r"})");
  away.call("room.ready");
  away.socket().close();
  host.await("/seats/1/online", "false");
  host.call("room.ready");
  EXPECT_EQ(host.view().at("phase"), "waiting");
  connect().resume(away);
  host.await("/phase", R"("playing")");
}

TEST_P(Resume, PastTheHoldTheMatchIsForfeitAndTheTokenDead) {
  settings.rooms.seat_hold_ms = 50;
  auto [away, other] = start_match("gomoku");
  away.socket().close();
  other.await("/view/winner", R"("white")");
  // The session ends on its own loop, a moment after its seat.
  eventually([&] { return database.connect()->number("SELECT COUNT(*) FROM parlor_sessions") == 1; });
  Client& late = connect();
  EXPECT_EQ(late.resume(away).at("resumed"), false);
  EXPECT_NE(late.token, away.token);
  EXPECT_EQ(late.refusal("room.join", R"({"room":"r"})"), "unauthenticated");
}

TEST_P(Resume, EveryCopyEqualsTheServersViewAfterRandomJoinsAndResumes) {
  const int seed = testing::UnitTest::GetInstance()->random_seed();
  SCOPED_TRACE(fmt::format("--gtest_random_seed={}", seed));
  std::mt19937 random(seed);
  auto [first, second] = start_match("probe");
  std::vector<Client*> members{&first, &second};
  for (int step = 0; step < 150; ++step) {
    Client*& member = members[random() % members.size()];
    if (random() % 10 == 0) {
      Client& watcher = guest();
      watcher.call("room.join", R"({"room":"r","watch":true})");
      members.push_back(&watcher);
    } else if (random() % 4 == 0) {
      if (random() % 2 == 0) member->socket().close();
      Client& back = connect();
      back.resume(*std::exchange(member, &back), random() % 2 == 0);
    } else {
      member->refusal("room.act", fmt::format(R"({{"do":"pad","bytes":{}}})", random() % 50));
    }
  }
  for (Client* member : members) {
    const Json truth = member->call("room.view");
    EXPECT_EQ(member->view(), truth);
  }
}

}  // namespace
}  // namespace parlor::test
