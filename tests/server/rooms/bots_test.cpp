#include <thread>

#include "journal/recovery.h"
#include "support/turn_games.h"

namespace parlor::test {
namespace {

class Bots : public WithTurnGames<ServerTest> {
 protected:
  /// A guest in a running match against one bot, having made the first move.
  Client& against_a_bot(std::string_view wanted) {
    Client& person = host(wanted);
    person.call("room.add_bot");
    person.call("room.ready");
    person.call("room.act", a_move);
    return person;
  }
};

TEST_F(Bots, TheOwnerFillsSeatsAndEachBotPlaysAtItsLevelFromItsOwnView) {
  Client& owner = host(R"("game":"covered","options":{"seats":3})");
  owner.call("room.ready");
  owner.call("room.add_bot", R"({"level":1})");
  EXPECT_EQ(
      owner.view().at("seats").at(1),
      json(R"({"player":"bot:1","name":"Bot 2","guest":false,"ready":true,"online":true,"bot":1,"autoplay":false})"));
  EXPECT_EQ(owner.view().at("phase"), "waiting");
  owner.call("room.add_bot");
  owner.call("room.act", a_move);
  owner.await("/view/moves", R"(["0 person","1 bot 1 saw 101","2 bot 2 saw 102"])");
}

TEST_F(Bots, EachRefusalHasItsCode) {
  Client& owner = host(R"("game":"turns","options":{"seats":3})");
  Client& other = player();
  Client& onlooker = watcher();
  for (Client* client : {&other, &onlooker}) EXPECT_EQ(client->refusal("room.add_bot"), "not_owner");
  for (const char* args : {R"({"level":0})", R"({"level":4})"})
    EXPECT_EQ(owner.refusal("room.add_bot", args), "bad_argument");
  owner.call("room.add_bot");
  EXPECT_EQ(owner.refusal("room.add_bot"), "room_full");
  EXPECT_EQ(guest().refusal("room.join", R"({"room":"r"})"), "room_full");
  EXPECT_EQ(owner.refusal("room.autoplay", R"({"on":true})"), "no_bots");
  EXPECT_EQ(onlooker.refusal("room.autoplay", R"({"on":true})"), "not_seated");

  Client& elsewhere = guest();
  EXPECT_EQ(elsewhere.refusal("room.add_bot"), "not_in_room");
  elsewhere.call("room.create", R"({"game":"probe"})");
  EXPECT_EQ(elsewhere.refusal("room.add_bot"), "no_bots");
  elsewhere.call("room.leave");
  elsewhere.call("room.create", R"({"game":"covered"})");
  EXPECT_EQ(elsewhere.refusal("room.autoplay", R"({"on":true})"), "not_playing");
}

TEST_F(Bots, ABotCanBeKickedOnlyBetweenMatches) {
  Client& owner = against_a_bot(R"("game":"turns")");
  EXPECT_EQ(owner.refusal("room.kick", R"({"player":"bot:1"})"), "already_playing");
  owner.call("room.act", finish("[0]"));
  owner.call("room.kick", R"({"player":"bot:1"})");
  EXPECT_EQ(owner.view().at("seats").at(1), nullptr);
  EXPECT_EQ(owner.refusal("room.kick", R"({"player":"bot:1"})"), "no_such_player");
  EXPECT_EQ(player().view().at("seat"), 1);
}

TEST_F(Bots, BotsGoWithTheLastPlayer) {
  Client& owner = against_a_bot(R"("game":"covered")");
  Client& onlooker = watcher();
  owner.call("room.leave");
  onlooker.await("/seats", "[null,null]");
  EXPECT_EQ(onlooker.view().at("result").at("reason"), "forfeit");
  onlooker.call("room.leave");
  EXPECT_EQ(room_count(), 0);
}

TEST_F(Bots, ABotWaitsSoThatPeopleCanFollow) {
  settings.rooms.bots.delay_ms = 300;
  Client& person = host(R"("game":"turns")");
  person.call("room.add_bot");
  person.call("room.ready");
  const auto before = std::chrono::steady_clock::now();
  person.call("room.act", a_move);
  person.await("/view/moves/1", R"("1 bot 2 saw 101")");
  EXPECT_GE(std::chrono::steady_clock::now() - before, std::chrono::milliseconds(299));
}

TEST_F(Bots, AMatchThatBeganWithABotIsCountedButUnratedAndReplaysWithoutIt) {
  Client& person = against_a_bot(R"("game":"turns")");
  person.await("/view/moves/1", R"("1 bot 2 saw 101")");
  person.call("room.act", finish("[0]"));
  EXPECT_EQ(person.view().at("rated"), false);
  EXPECT_EQ(person.call("player.profile").at("games"),
            json(R"([{"game":"turns","played":1,"won":1,"rating":null,"change":null}])"));
  EXPECT_EQ(person.refusal("player.profile", R"({"player":"bot:1"})"), "no_such_player");
  EXPECT_EQ(journal::verify_match(*database.connect(), games, text_of(person.view().at("match_id"))), 3);
}

TEST_F(Bots, ABotPlaysOnAfterARestart) {
  settings.rooms.bots.delay_ms = 600'000;
  Client& person = against_a_bot(R"("game":"turns")");
  stop();
  settings.rooms.bots.delay_ms = 0;
  resumed(person).await("/view/moves", R"(["0 person","1 bot 2 saw 101"])");
}

TEST_F(Bots, ABotThatThrowsHasItsClockRunOut) {
  Client& person = against_a_bot(R"("game":"lenient","options":{"flaw":"bot_throws"})");
  person.await("/view/moves", R"(["0 person","1 clock"])");
  EXPECT_EQ(person.refusal("room.act", a_move), "");
}

TEST_F(Bots, ABotThatPicksAnIllegalMoveHasItsClockRunOut) {
  Client& person = against_a_bot(R"("game":"turns","options":{"flaw":"bot_cheats"})");
  person.await("/result", R"({"winners":[0],"reason":"time","scores":[]})");
  EXPECT_EQ(person.view().at("view").at("moves"), json(R"(["0 person"])"));
}

TEST_F(Bots, ADroppedPlayerIsCoveredAndGetsTheSeatBack) {
  settings.rooms.bots.cover_after_ms = 20;
  auto [first, second] = paired(R"("game":"covered")");
  const std::string at = text_of(first.view().at("at"));
  first.socket().close();
  second.await("/view/moves", R"(["0 bot 3 saw 100"])");
  EXPECT_EQ(second.view().at("seats").at(0).at("name"), "Player");

  Client& back = resumed(first);
  second.await("/seats/0/online", "true");
  second.call("room.act", a_move);
  EXPECT_EQ(back.refusal("room.act", fmt::format(R"({{"do":"move","at":"{}"}})", at)), "stale");
  back.call("room.act", a_move);
  EXPECT_EQ(back.view().at("view").at("moves"), json(R"(["0 bot 3 saw 100","1 person","0 person"])"));
  EXPECT_EQ(back.view().at("rated"), true);
}

TEST_F(Bots, NoBotPlaysForSomeoneWhoIsBackInTime) {
  constexpr std::chrono::milliseconds allowed_absence{2500};
  settings.rooms.bots.cover_after_ms = allowed_absence.count();
  auto [first, second] = pair_at(R"("game":"covered")");
  first.socket().close();
  second.await("/seats/0/online", "false");
  // A bot that begins too early has time to move here.
  std::this_thread::sleep_for(allowed_absence / 10);
  Client& back = resumed(first);
  // A bot that misses the return has time to move here.
  std::this_thread::sleep_for(allowed_absence + allowed_absence / 10);
  ASSERT_EQ(second.call("room.view").at("view").at("moves"), json("[]"));
  back.call("room.act", a_move);
  second.await("/view/moves", R"(["0 person"])");
}

TEST_F(Bots, NoBotPlaysForAPersonInAGameThatDoesNotAllowIt) {
  settings.rooms.bots.cover_after_ms = 0;
  settings.rooms.seat_hold_ms = 300;
  auto [first, second] = pair_at(R"("game":"turns")");
  first.socket().close();
  second.await("/result/reason", R"("forfeit")");
  EXPECT_EQ(second.view().at("view").at("moves"), json("[]"));
}

TEST_F(Bots, AnIdlePlayerIsCoveredUntilTheirNextCommand) {
  auto [first, second] = pair_at(R"("game":"covered","turn_ms":100,"options":{"length":3})");
  first.await("/view/moves", R"(["0 clock","1 clock","0 bot 3 saw 100"])");
  EXPECT_EQ(first.view().at("seats").at(0).at("autoplay"), true);
  first.call("room.autoplay", R"({"on":false})");
  EXPECT_EQ(first.view().at("seats").at(0).at("autoplay"), false);
  EXPECT_EQ(first.view().at("seats").at(1).at("autoplay"), true);
  first.call("room.act", finish("[]"));
  EXPECT_EQ(first.view().at("seats").at(1).at("autoplay"), false);
}

TEST_F(Bots, AutoplayEndsWithAMoveOfOnesOwn) {
  settings.rooms.bots.delay_ms = 600'000;
  auto [first, second] = pair_at(R"("game":"covered")");
  first.call("room.autoplay", R"({"on":true})");
  second.await("/seats/0/autoplay", "true");
  first.call("room.act", a_move);
  second.await("/seats/0/autoplay", "false");
}

TEST_F(Bots, ABotFinishesTheMatchForAPlayerWhoLeftAndThenFreesTheSeat) {
  auto [first, second] = pair_at(R"("game":"covered")");
  first.call("room.leave");
  second.await("/view/moves", R"(["0 bot 3 saw 100"])");
  EXPECT_EQ(second.view().at("seats").at(0).at("bot"), 3);
  EXPECT_EQ(first.refusal("room.join", R"({"room":"r"})"), "room_full");
  second.call("room.act", finish("[1]"));
  EXPECT_EQ(second.view().at("seats").at(0), nullptr);
  EXPECT_EQ(first.call("room.join", R"({"room":"r"})").at("seat"), 0);
}

TEST_F(Bots, ABotTakesTheSeatOfAPlayerWhoOutstaysTheHold) {
  settings.rooms.bots.cover_after_ms = 600'000;
  settings.rooms.seat_hold_ms = 20;
  auto [first, second] = pair_at(R"("game":"covered")");
  first.socket().close();
  second.await("/view/moves", R"(["0 bot 3 saw 100"])");
  EXPECT_EQ(second.view().at("seats").at(0).at("player"), "bot:0");
}

TEST_F(Bots, AShortClockDoesNotRunOutOnABot) {
  settings.rooms.bots.delay_ms = 300;
  Client& person = host(R"("game":"lenient","turn_ms":100,"options":{"length":2})");
  person.call("room.add_bot");
  person.call("room.ready");
  while (person.view().at("view").at("moves").as_array().size() < 2) person.next();
  EXPECT_EQ(person.view().at("view").at("moves").at(1), "1 bot 2 saw 101");
}

TEST_F(Bots, AllSeeTheClockChangeWhenABotTakesASeatOver) {
  settings.rooms.bots.delay_ms = 600'000;
  auto [first, second] = pair_at(R"("game":"covered","turn_ms":25000)");
  const auto expect_clock = [&second](std::int64_t deadline) {
    EXPECT_EQ(second.call("room.view").at("clocks").at(0), deadline);
    EXPECT_EQ(second.view().at("clocks").at(0), deadline);
  };
  const std::int64_t own = first.view().at("clocks").at(0).as_int64();
  first.call("room.autoplay", R"({"on":true})");
  expect_clock(own + 5000);
  first.call("room.autoplay", R"({"on":false})");
  expect_clock(own);
  first.call("room.leave");
  expect_clock(own + 5000);
}

TEST_F(Bots, AClockThatRunsOutOnAnEmptySeatPutsNobodyOnAutoplay) {
  Client& person = host(R"("game":"lounge","turn_ms":100,"options":{"length":2})");
  person.await("/view/moves", R"(["0 clock","1 clock"])");
  EXPECT_EQ(player().view().at("seats").at(1).at("autoplay"), false);
}

TEST_F(Bots, ADropInGameHearsThatItsBotsHaveGone) {
  Client& person = host(R"("game":"lounge")");
  person.call("room.add_bot");
  Client& onlooker = watcher();
  person.call("room.leave");
  EXPECT_EQ(onlooker.call("room.view").at("view").at("left"), json("[0,1]"));
}

TEST_F(Bots, BotsPlayAHandOfDouDizhuToItsEnd) {
  Client& person = host(R"("game":"doudizhu")");
  for (int bot = 0; bot < 2; ++bot) person.call("room.add_bot", R"({"level":1})");
  person.call("room.ready");
  person.call("room.autoplay", R"({"on":true})");
  person.await("/result/reason", R"("played_out")");
  EXPECT_EQ(person.view().at("sheet").at("totals"), person.view().at("result").at("scores"));
}

}  // namespace
}  // namespace parlor::test
