#include "services/ratings/ratings.h"

#include <boost/json/serialize.hpp>

#include "host/built_in_games.h"
#include "host/service_list.h"
#include "journal/outbox.h"
#include "match/room_state.h"
#include "parlor/rules_of.h"
#include "store/schema.h"
#include "support/probe_game.h"
#include "support/turn_games.h"

namespace parlor::test {
namespace {

class Ratings : public WithTurnGames<EachEngine> {
 protected:
  static Json record_of(Client& client) { return client.call("player.profile").at("games").at(0); }
  static Json rating_of(Client& client) { return record_of(client).at("rating"); }

  std::array<Client*, 3> three_at_a_table() {
    const auto seats = queue_together({&guest(), &guest(), &guest()}, R"("game":"covered","options":{"seats":3})");
    move_once(seats);
    return {seats[0], seats[1], seats[2]};
  }

  /// They leave their room, meet in the queue again, and move. Gives whether the match is rated.
  static bool meet_again(Client& one, Client& other) {
    for (Client* client : {&one, &other}) client->call("room.leave");
    move_once(queue_together({&one, &other}, R"("game":"turns")"));
    return one.call("room.view").at("rated").as_bool();
  }

  static void win(Client& client) {
    client.call("room.act", finish(fmt::format("[{}]", client.view().at("seat").as_int64())));
  }
};

PARLOR_ON_EACH_ENGINE(Ratings);

// Between two newcomers the winner's mu gains 2.635, and in one against two each player's moves by 2.227.

TEST_P(Ratings, EachMatchChangesThemOnceThoughItsLastCallIsSentAgainAfterARestart) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  first.call("room.act", finish("[0]"));
  stop();
  Client& winner = resumed(first);
  --winner.last_call;
  winner.call("room.act", finish("[0]"));
  Client& loser = resumed(second);
  EXPECT_EQ(record_of(winner), json(R"({"game":"turns","played":1,"won":1,"rating":1605,"change":105})"));
  EXPECT_EQ(record_of(loser), json(R"({"game":"turns","played":1,"won":0,"rating":1395,"change":-105})"));

  meet_again(winner, loser);
  win(loser);
  EXPECT_EQ(record_of(loser), json(R"({"game":"turns","played":2,"won":1,"rating":1516,"change":121})"));
}

TEST_P(Ratings, AResultThatIsNotStoredChangesNoRating) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  const auto sql = database.connect();
  // The first fails while the result is written, and the second after it.
  for (const std::string table : {"parlor_outbox", "parlor_sessions"}) {
    sql->run("ALTER TABLE " + table + " RENAME TO elsewhere");
    EXPECT_EQ(first.refusal("room.act", finish("[0]")), "unavailable");
    sql->run("ALTER TABLE elsewhere RENAME TO " + table);
    EXPECT_EQ(sql->number("SELECT COUNT(*) FROM parlor_matches"), 0);
    EXPECT_EQ(sql->number("SELECT COUNT(*) FROM parlor_outbox"), 0);
    EXPECT_EQ(sql->number("SELECT COUNT(*) FROM parlor_ratings"), 0);
  }
  first.call("room.act", finish("[0]"));
  EXPECT_EQ(rating_of(first), 1605);
}

TEST_P(Ratings, AResultThatCannotBeRatedHoldsUpNoOtherAndIsRatedOnceLater) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  const auto sql = database.connect();
  sql->run("ALTER TABLE parlor_lineups RENAME TO elsewhere");
  first.call("room.act", finish("[0]"));

  auto [third, fourth] = pair_at(R"("game":"turns","turn_ms":600000)");
  move_once({&third, &fourth});
  win(third);
  EXPECT_EQ(record_of(third).at("won"), 1);
  EXPECT_EQ(first.call("player.profile").at("games"), json("[]"));

  crash();
  sql->run("ALTER TABLE elsewhere RENAME TO parlor_lineups");
  Client& back = connect();
  back.resume(first);
  eventually([&] { return sql->number("SELECT COUNT(*) FROM parlor_outbox") == 0; });
  EXPECT_EQ(record_of(back), json(R"({"game":"turns","played":1,"won":1,"rating":1605,"change":105})"));
}

TEST_P(Ratings, APrivateMatchIsCountedAndNotRated) {
  auto [first, second] = pair_at(R"("game":"turns","turn_ms":600000)");
  EXPECT_EQ(first.view().at("rated"), false);
  move_once({&first, &second});
  win(first);
  EXPECT_EQ(record_of(first), json(R"({"game":"turns","played":1,"won":1,"rating":null,"change":null})"));
}

TEST_P(Ratings, ARematchIsNotRated) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  win(first);
  for (Client* client : {&first, &second}) client->call("room.ready");
  move_once({&first, &second});
  win(first);
  EXPECT_EQ(record_of(first), json(R"({"game":"turns","played":2,"won":2,"rating":1605,"change":105})"));
}

TEST_P(Ratings, TheSamePlayersAreRatedThreeTimesADay) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  for (const bool rated : {true, true, false, false}) {
    first.call("room.act", finish("[]"));
    EXPECT_EQ(meet_again(first, second), rated);
  }
  win(first);
  EXPECT_EQ(rating_of(first), 1500);
  database.connect()->run("UPDATE parlor_lineups SET finished_at = finished_at - ?", {services::day_ms});
  EXPECT_TRUE(meet_again(first, second));
}

TEST_P(Ratings, AMatchInWhichNobodyMovesIsVoid) {
  auto [first, second] = paired(R"("game":"turns","turn_ms":100)");
  second.await("/result", R"({"winners":[],"reason":"void","scores":[]})");
  EXPECT_EQ(second.view().at("rated"), false);
  for (Client* client : {&first, &second}) EXPECT_EQ(client->call("player.profile").at("games"), json("[]"));
}

TEST_P(Ratings, AMatchInWhichSomeoneNeverMovesIsNotRated) {
  auto [first, second] = paired(R"("game":"turns")");
  first.call("room.act", a_move);
  second.call("room.leave");
  first.await("/result/reason", R"("forfeit")");
  for (Client* client : {&first, &second}) EXPECT_EQ(rating_of(*client), nullptr);
}

TEST_P(Ratings, LeavingAPlayerWhoCouldStallForEverCostsNothing) {
  auto [staller, waiter] = rated_pair(R"("game":"turns","turn_ms":0)");
  waiter.call("room.leave");
  EXPECT_EQ(rating_of(waiter), nullptr);

  auto [mover, other] = rated_pair(R"("game":"turns","turn_ms":0)");
  mover.call("room.leave");
  EXPECT_EQ(rating_of(mover), 1395);
}

TEST(Stalling, ExcusesWhoeverLeavesAfterHalfAMinuteOfIt) {
  const auto is_excused = [](const std::shared_ptr<const Rules>& game, Seat leaver, Millis other_input, Millis time) {
    match::RoomState table(match::RoomSpec(game, data_of(json("{}")).node()), "r", Random::from_number(1));
    table.apply({.action = match::SeatGroup{{{1, {"a", "Ada"}, {}}, {2, {"b", "Lin"}, {}}}}});
    table.apply({other_input, 1, match::Mute{}});
    table.apply({time, table.data().person_in(leaver)->id, match::Leave{}});
    return table.data().excused == std::vector{leaver};
  };
  const auto gomoku = host::built_in_games().at("gomoku");
  EXPECT_TRUE(is_excused(gomoku, 1, 29'000, 30'000));
  EXPECT_FALSE(is_excused(gomoku, 1, 0, 29'999));
  EXPECT_FALSE(is_excused(gomoku, 0, 0, 30'000));  // it is this one's turn
  EXPECT_TRUE(is_excused(rules_of<Probe>(), 0, 0, 30'000));
  EXPECT_FALSE(is_excused(rules_of<Probe>(), 0, 1, 30'000));
}

TEST_P(Ratings, AnExcusedPlayerHasTheMatchInItsHistoryAndNotInItsCounts) {
  Client& leaver = guest();
  const std::string player = player_of(leaver);
  const auto sql = database.connect();
  const auto active_at = [&] { return sql->number("SELECT active_at FROM parlor_guests WHERE player = ?", {player}); };
  eventually([&] { return active_at().has_value(); });
  store::Transaction transaction(*sql, store::Access::write);
  // The match's end becomes the guest's last activity. With an old time, a sweep could delete the guest.
  journal::announce(
      *sql, 1,
      journal::MatchEnded{.journal = 1,
                          .game = "turns",
                          .finished_at = active_at().value_or(0),
                          .participants = {{.player = player, .name = "Guest", .quit = true, .excused = true}}});
  transaction.commit();
  EXPECT_EQ(leaver.call("player.profile").at("games"), json("[]"));
  EXPECT_EQ(sql->number("SELECT COUNT(*) FROM parlor_history WHERE player = ?", {player}), 1);
}

TEST_P(Ratings, ADrawBetweenEqualsChangesNothing) {
  const auto table = three_at_a_table();
  table[0]->call("room.act", finish("[]"));
  for (Client* client : table) EXPECT_EQ(rating_of(*client), 1500);
}

TEST_P(Ratings, OneNewcomerAgainstTwoIsAnEvenMatch) {
  const auto [landlord, peasant, partner] = three_at_a_table();
  landlord->call("room.act", finish("[0]"));
  EXPECT_EQ(rating_of(*landlord), 1589);
  for (Client* client : {peasant, partner}) EXPECT_EQ(rating_of(*client), 1411);
}

TEST_P(Ratings, LeavingIsALoss) {
  auto [quitter, other] = rated_pair(R"("game":"turns")");
  quitter.call("room.leave");
  EXPECT_EQ(rating_of(quitter), 1395);
  EXPECT_EQ(rating_of(other), 1605);
}

TEST_P(Ratings, LeavingIsALossThoughOnesSideGoesOnToWin) {
  const auto [landlord, quitter, partner] = three_at_a_table();
  quitter->call("room.leave");
  partner->call("room.act", finish("[1,2]"));
  EXPECT_EQ(record_of(*quitter), json(R"({"game":"covered","played":1,"won":0,"rating":1411,"change":-89})"));
  EXPECT_EQ(rating_of(*partner), 1589);
  EXPECT_EQ(rating_of(*landlord), 1411);
}

TEST_P(Ratings, LeavingIsALossThoughTheMatchIsDrawn) {
  auto [quitter, other] = rated_pair(R"("game":"covered")");
  quitter.call("room.leave");
  other.call("room.act", finish("[]"));
  EXPECT_EQ(rating_of(quitter), 1395);
}

TEST_P(Ratings, AGuestWhoRegistersAtTheTableIsListedUnderTheAccountsName) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  first.call("auth.register", R"({"name":"艾达","password":"correct horse"})");
  first.call("room.act", finish("[0]"));
  const Json board = first.call("leaderboard.top", R"({"game":"turns"})").at("entries");
  EXPECT_EQ(board.at(0).at("name"), "艾达");
  EXPECT_EQ(board.at(1).at("name"), "Player");
}

TEST_P(Ratings, ADeletedAccountLeavesTheBoardAndThoseBelowMoveUp) {
  auto [first, second] = rated_pair(R"("game":"turns")");
  first.call("room.act", finish("[0]"));
  first.call("room.leave");
  first.call("auth.register", R"({"name":"Ada","password":"correct horse"})");
  first.call("auth.delete", R"({"password":"correct horse"})");
  const Json only{{"rank", 1},    {"player", player_of(second)}, {"name", "Player"}, {"rating", 1395}, {"change", -105},
                  {"guest", true}};
  EXPECT_EQ(second.call("leaderboard.around", R"({"game":"turns"})").at("entries"), boost::json::array{only});
}

TEST_P(Ratings, TheLeaderboardRefusesWhatItCannotAnswer) {
  Client& client = connect();
  client.hello();
  EXPECT_EQ(client.call("leaderboard.top", R"({"game":"turns"})").at("entries"), json("[]"));
  EXPECT_EQ(client.refusal("leaderboard.around", R"({"game":"turns"})"), "unauthenticated");
  EXPECT_EQ(guest().refusal("leaderboard.around", R"({"game":"turns"})"), "no_such_player");
  for (const char* args : {R"({"game":"turns","limit":0})", R"({"game":"turns","limit":101})", "{}"})
    EXPECT_EQ(client.refusal("leaderboard.top", args), "bad_argument");
}

TEST_P(Ratings, EverySliceOfTheLeaderboardHasTheRanksOfAFullCount) {
  constexpr int players = 30;
  constexpr int seed = 4;
  SCOPED_TRACE(fmt::format("seed {}", seed));
  Random random = Random::from_number(seed);
  const auto sql = database.connect();
  host::schema().migrate(*sql);
  const auto play = [&](std::string_view game, int winner, int loser) {
    services::ratings::rate_match(*sql, game,
                                  {{fmt::format("p{}", winner), "W", true}, {fmt::format("p{}", loser), "L"}});
  };
  // A first round leaves two large ties, and a few more matches break some of them.
  for (int index = 0; index < players; index += 2) play("turns", index, index + 1);
  for (int match = 0; match < 8; ++match) play("turns", random.below(15), 15 + random.below(15));
  play("lenient", 1, players);

  Client& client = guest();
  const auto ask = [&](std::string_view route, const Json& args) {
    return client.call(route, serialize(args)).at("entries").as_array();
  };
  const boost::json::array all = ask("leaderboard.top", {{"game", "turns"}, {"limit", 100}});
  ASSERT_EQ(all.size(), players);
  const auto slice = [&](int from, int count) {
    return boost::json::array(all.begin() + from, all.begin() + std::min(from + count, players));
  };
  EXPECT_EQ(ask("leaderboard.top", {{"game", "turns"}}), slice(0, 20));

  const auto rating = [](const Json& entry) { return entry.at("rating").as_int64(); };
  EXPECT_TRUE(std::ranges::is_sorted(all, std::greater(), rating));
  EXPECT_NE(std::ranges::adjacent_find(all, {}, rating), all.end()) << "there is no tie to test";
  for (int index = 0; index < players; ++index) {
    const Json& entry = all[index];
    EXPECT_EQ(rating(entry), services::ratings::find_rating(*sql, "turns", text_of(entry.at("player"))));
    EXPECT_EQ(entry.at("rank"),
              1 + std::ranges::count_if(all, [&](auto& other) { return rating(other) > rating(entry); }));
    for (const int limit : {1, 4, 9}) {
      EXPECT_EQ(ask("leaderboard.around", {{"game", "turns"}, {"player", entry.at("player")}, {"limit", limit}}),
                slice(std::max(index - limit / 2, 0), limit));
    }
  }
}

}  // namespace
}  // namespace parlor::test
