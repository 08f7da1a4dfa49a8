#include "base/text.h"
#include "journal/recovery.h"
#include "script/games.h"
#include "server/tables/table_server.h"

namespace parlor::test::tables_test {
namespace {

using testing::ElementsAre;

constexpr std::string_view two_to_four = "game.seats = { min = 2, max = 4 }";
constexpr std::string_view move = R"({"do":"move"})";
constexpr std::string_view draw = R"({"do":"finish"})";

class Tables : public TableServer {
 protected:
  /// Returns them in the order of their seats, once their match has begun.
  std::vector<Client*> queue_together(std::size_t count, bool all_move = true) {
    std::vector<Client*> players;
    while (players.size() < count) players.push_back(&guest("P" + std::to_string(players.size())));
    for (Client* player : players) player->call("queue.join", R"({"game":"table"})");
    for (Client* player : players) {
      player->await("/phase", R"("playing")");
      if (all_move) player->call("room.act", move);
    }
    std::ranges::sort(players, {}, [](const Client* player) { return player->view().at("seat").as_int64(); });
    return players;
  }

  static std::vector<std::int64_t> rating_changes(const std::vector<Client*>& players) {
    std::vector<std::int64_t> changes;
    for (Client* player : players)
      changes.push_back(player->call("player.profile").at("games").at(0).at("change").as_int64());
    return changes;
  }
};
PARLOR_ON_SQLITE(Tables);

TEST_P(Tables, TheOwnerStartsWithThoseWhoAreReady) {
  write_game(two_to_four);
  Client& owner = host("Ann");
  EXPECT_EQ(owner.refusal("room.start"), "not_enough_players");
  Client& bob = seated("Bob");
  Client& cy = seated("Cy");
  EXPECT_EQ(owner.refusal("room.start"), "not_enough_players");
  cy.call("room.ready");
  EXPECT_EQ(cy.refusal("room.start"), "not_owner");

  owner.call("room.start");
  EXPECT_EQ(shown(owner, "heard"), json(R"(["Ann joined", "Cy joined"])"));
  EXPECT_EQ(shown(owner, "names"), json(R"(["Ann", "", "Cy", ""])"));
  EXPECT_EQ(bob.call("room.view").at("sitting_out"), json("[1]"));
  EXPECT_EQ(bob.refusal("room.act", move), "not_playing");
  EXPECT_EQ(bob.refusal("room.ready"), "already_playing");
  EXPECT_EQ(guest().refusal("room.join", R"({"room":"r"})"), "room_full");

  owner.call("room.act", R"({"do":"finish","ranks":[2,null,1]})");
  EXPECT_EQ(owner.view().at("result"), json(R"({"winners":[2],"reason":"","scores":[],"ranks":[2,0,1]})"));
  const Json players = owner.call("player.history").at("matches").at(0).at("players");
  EXPECT_EQ(players.as_array().size(), 3);
  EXPECT_EQ(players.at(1).at("player"), "");
  EXPECT_EQ(bob.call("player.history").at("matches"), json("[]"));
}

TEST_P(Tables, ALateJoinerTakesAChosenSeatAndALeaverEndsNothing) {
  write_game(std::string(two_to_four) + " game.late_join = true");
  Client& owner = host("Ann", R"(,"seat":2)");
  Client& bob = seated("Bob");
  Client& slow = seated("Slow");
  bob.call("room.ready");
  owner.call("room.start");
  slow.call("room.ready");
  bob.call("room.leave");
  EXPECT_EQ(guest().refusal("room.join", R"({"room":"r","seat":2})"), "seat_taken");
  EXPECT_EQ(guest().refusal("room.join", R"({"room":"r","seat":4})"), "bad_argument");
  seated("Cy", R"(,"seat":0)");
  crash();

  Client& back = resumed(owner);
  EXPECT_EQ(shown(back, "heard"), json(R"(["Bob joined", "Ann joined", "Slow joined", "Bob left", "Cy joined"])"));
  back.call("room.act", draw);
  const Json summary = resumed(bob).call("player.history").at("matches").at(0);
  EXPECT_EQ(summary.at("players").at(0).at("name"), "Cy");
  EXPECT_EQ(summary.at("replaced").at(0).at("name"), "Bob");
  const match::Catalog scripted{{"table", script::lua_rules("table", script::read_game(folder.path / "table").files)}};
  EXPECT_GT(journal::verify_match(*database.connect(), scripted, text_of(summary.at("match"))), 4);
}

TEST_P(Tables, AMatchThatAllHaveLeftIsAbandoned) {
  write_game(two_to_four);
  Client& owner = host("Ann");
  Client& bob = seated("Bob");
  Client& not_ready = seated("Cy");
  bob.call("room.ready");
  owner.call("room.start");
  for (Client* player : {&owner, &bob}) player->call("room.leave");
  EXPECT_EQ(not_ready.call("room.view").at("result").at("reason"), "abandoned");
}

TEST_P(Tables, AGameWithFixedSeatsStillSeesItsPlayersAfterAForfeit) {
  write_game("");
  auto [first, second] = start_match("table");
  second.call("room.leave");
  EXPECT_EQ(first.call("room.view").at("result").at("reason"), "forfeit");
  EXPECT_EQ(shown(first, "heard"), json(R"(["Second left"])"));
  EXPECT_EQ(shown(first, "names"), json(R"(["First", "Second"])"));
}

TEST_P(Tables, AGameHearsOfALeaverWhomABotCovers) {
  write_game(R"(game.bots_cover = true
    function game.awaits() return false end
    function game.bot() return "move" end
    function game.on_seat(state, seat, change) state.heard = { change, tostring(room.player(seat).bot) } end)");
  auto [first, second] = start_match("table");
  second.call("room.leave");
  EXPECT_EQ(shown(first, "heard"), json(R"(["left", "true"])"));
  EXPECT_EQ(first.view().at("phase"), "playing");
}

TEST_P(Tables, EachDropInMatchKnowsItsPlayersAndIsRecorded) {
  write_game("game.seats, game.drop_in = 3, true");
  Client& owner = host("Ann");
  Client& bob = seated("Bob");
  EXPECT_EQ(owner.refusal("room.kick", kicking(bob)), "already_playing");
  owner.call("room.act", draw);
  for (Client* player : {&owner, &bob}) player->call("room.ready");
  EXPECT_EQ(shown(owner, "heard"), json(R"(["Ann joined", "Bob joined"])"));
  owner.call("room.act", draw);
  seated("Cy");
  EXPECT_EQ(shown(owner, "heard"), json(R"(["Ann joined", "Bob joined", "Cy joined"])"));

  const Json matches = bob.call("player.history").at("matches");
  ASSERT_EQ(matches.as_array().size(), 2);
  const std::string wanted = fmt::format(R"({{"match":"{}"}})", text_of(matches.at(1).at("match")));
  EXPECT_GE(bob.call("match.replay", wanted).at("steps").as_array().size(), 3);
}

TEST_P(Tables, ADropInMatchFromTheQueueIsRated) {
  write_game("game.drop_in = true");
  const std::vector<Client*> players = queue_together(2);
  players[0]->call("room.act", R"({"do":"finish","winners":[1]})");
  EXPECT_THAT(rating_changes(players), ElementsAre(-105, 105));
}

TEST_P(Tables, RatingsGoByPlace) {
  write_game("game.seats = 4");
  const auto changes_after = [&](std::string_view finish) {
    const std::vector<Client*> players = queue_together(4);
    players[0]->call("room.act", finish);
    return rating_changes(players);
  };
  EXPECT_THAT(changes_after(R"({"do":"finish","ranks":[1,2,2,4]})"), ElementsAre(105, 0, 0, -105));
  EXPECT_THAT(changes_after(R"({"do":"finish","winners":[0],"scores":[40,30,20,10]})"),
              ElementsAre(105, 35, -35, -105));
  EXPECT_THAT(changes_after(R"({"do":"finish","winners":[3],"scores":[40,30,20,10]})"),
              ElementsAre(-105, -35, 35, 105));
}

TEST_P(Tables, ATeamGoesOnWithoutItsLeaverWhoLosesWhateverItDoes) {
  write_game("game.seats, game.teams = 4, 2");
  const std::vector<Client*> players = queue_together(4);
  players[2]->call("room.leave");
  EXPECT_EQ(players[0]->call("room.view").at("phase"), "playing");
  players[0]->call("room.act", R"({"do":"finish","winners":[0]})");
  EXPECT_THAT(rating_changes(players), ElementsAre(79, -79, -79, -79));
  EXPECT_EQ(players[2]->push("result").at("seat"), 2);
}

TEST_P(Tables, OnePlaceForAllIsADrawUnlessTheyAreOneTeam) {
  write_game("game.seats, game.teams, game.drop_in = 4, 2, true");
  Client& ann = host("Ann");
  ann.call("room.act", R"({"do":"finish","ranks":[1,null,1]})");
  EXPECT_EQ(ann.view().at("result").at("winners"), json("[0, 2]"));
  ann.call("room.ready");
  ann.call("room.act", R"({"do":"finish","ranks":[1,1,1]})");
  EXPECT_EQ(ann.view().at("result").at("winners"), json("[]"));
}

TEST_P(Tables, OneIdlePlayerDoesNotSpareATeamItsLoss) {
  write_game("game.seats, game.teams = 4, 2");
  const std::vector<Client*> players = queue_together(4, false);
  for (const int seat : {0, 1, 2}) players[seat]->call("room.act", move);
  players[0]->call("room.act", R"({"do":"finish","winners":[0,2]})");
  EXPECT_THAT(rating_changes(players), ElementsAre(79, -79, 79, -79));
}

TEST_P(Tables, ARematchStartsWhenTheLastWhoIsNotReadyLeaves) {
  write_game("game.seats, game.drop_in = 3, true");
  Client& ann = host("Ann");
  Client& bob = seated("Bob");
  ann.call("room.act", draw);
  ann.call("room.ready");
  bob.call("room.leave");
  EXPECT_EQ(ann.call("room.view").at("match"), 2);
}

TEST_P(Tables, ALeaverCannotSitBesideTheBotThatCoversForThem) {
  write_game(std::string(two_to_four) + R"( game.late_join, game.bots_cover = true, true
    function game.awaits() return false end
    function game.bot() return "move" end)");
  Client& ann = host("Ann");
  Client& bob = seated("Bob");
  bob.call("room.ready");
  ann.call("room.start");
  bob.call("room.leave");
  EXPECT_EQ(bob.refusal("room.join", R"({"room":"r"})"), "room_full");
  ann.call("room.act", draw);
  EXPECT_EQ(bob.call("room.join", R"({"room":"r"})").at("seat"), 1);
}

TEST_P(Tables, ALateJoinerDoesNotEarnTheOthersMoreRatedMatches) {
  write_game(std::string(two_to_four) + " game.late_join = true");
  const std::vector<Client*> pair{&guest(), &guest()};
  for (int match = 1; match <= 4; ++match) {
    for (Client* player : pair) player->call("queue.join", R"({"game":"table"})");
    for (Client* player : pair) EXPECT_EQ(player->push("view").at("rated"), match <= 3);
    Client& late = guest();
    late.call("queue.join", R"({"game":"table"})");
    late.push("view");
    for (Client* player : pair) player->call("room.act", move);
    late.call("room.act", draw);
    for (Client* player : {pair[0], pair[1], &late}) player->call("room.leave");
  }
}

TEST_P(Tables, NewcomersJoinTheSmallestTeamAndEachTeamNeedsOne) {
  write_game("game.seats, game.teams = { min = 2, max = 6 }, 2");
  Client& owner = host("Ann");
  seated("Bob", R"(,"seat":2)").call("room.ready");
  EXPECT_EQ(owner.refusal("room.start"), "not_enough_players");
  EXPECT_EQ(seated("Cy").view().at("seat"), 1);
  EXPECT_EQ(seated("Di").view().at("seat"), 3);
}

TEST_P(Tables, TheQueueAloneFillsARatedMatchAndNotWithWhoeverHasLeftIt) {
  write_game(std::string(two_to_four) + " game.late_join, game.teams = true, 2");
  const std::vector<Client*> players = queue_together(2);
  const std::string room = text_of(players[0]->view().at("room"));
  EXPECT_EQ(guest().refusal("room.join", fmt::format(R"({{"room":"{}"}})", room)), "room_full");

  Client& late = guest("Late");
  late.call("queue.join", R"({"game":"table"})");
  EXPECT_EQ(text_of(late.push("view").at("room")), room);
  late.call("room.leave");
  late.call("queue.join", R"({"game":"table"})");
  for (const char* name : {"Later", "Last"}) {
    Client& next = guest(name);
    next.call("queue.join", R"({"game":"table"})");
    EXPECT_EQ(text_of(next.push("view").at("room")), room);
  }
  guest().call("queue.join", R"({"game":"table"})");
  EXPECT_NE(text_of(late.push("view").at("room")), room);
}

TEST_P(Tables, APasswordKeepsStrangersOutAndIsNotStored) {
  write_game(two_to_four);
  Client& owner = host("Ann", R"(,"password":"open sesame")");
  EXPECT_EQ(owner.call("room.list").at("rooms").at(0).at("locked"), true);
  EXPECT_NE(guest().call("room.join_or_create", R"({"game":"table"})").at("room"), "r");
  seated("Bob", R"(,"password":"open sesame")");
  crash();

  Client& stranger = guest();
  EXPECT_EQ(stranger.refusal("room.join", R"({"room":"r"})"), "wrong_password");
  EXPECT_EQ(stranger.refusal("room.join", R"({"room":"r","watch":true})"), "wrong_password");
  int guesses = 0;
  while (stranger.refusal("room.join", R"({"room":"r","password":"guess"})") == "wrong_password") ++guesses;
  EXPECT_LT(guesses, 20);
  EXPECT_EQ(stranger.refusal("room.join", R"({"room":"r","password":"open sesame"})"), "throttled");
  seated("Cy", R"(,"password":"open sesame")");

  for (const std::string& stored :
       database.connect()->texts("SELECT input FROM parlor_journal UNION ALL SELECT snapshot FROM parlor_rooms")) {
    EXPECT_EQ(stored.find("open sesame"), std::string::npos);
    EXPECT_EQ(stored.find(digest("open sesame")), std::string::npos);
  }
}

TEST_P(Tables, ARoomIsFoundByItsProperties) {
  write_game("game.seats, game.drop_in = 4, true");
  Client& owner = host("Ann", R"(,"properties":{"level":3,"map":"dust"})");
  guest().call("room.create", R"({"game":"table","room":"other","properties":{"level":4}})");
  const auto found_by = [&](std::string_view properties) {
    std::vector<std::string> rooms;
    const Json page = owner.call("room.list", fmt::format(R"({{"properties":{}}})", properties));
    for (const Json& room : page.at("rooms").as_array()) rooms.push_back(text_of(room.at("room")));
    return rooms;
  };
  EXPECT_THAT(found_by(R"({"level":3.0})"), ElementsAre("r"));
  EXPECT_THAT(found_by("{}"), ElementsAre("other", "r"));

  owner.call("room.act", R"({"do":"show","map":"snow"})");
  EXPECT_THAT(found_by(R"({"map":"dust"})"), ElementsAre());
  EXPECT_THAT(found_by(R"({"map":"snow","level":3})"), ElementsAre("r"));
  EXPECT_EQ(guest().call("room.join_or_create", R"({"game":"table","properties":{"map":"snow"}})").at("room"), "r");

  for (const std::string& bad : {std::string(R"({"a":[1]})"), std::string("[]"), std::string(R"({"":1})"),
                                 fmt::format(R"({{"a":"{}"}})", std::string(101, 'x'))}) {
    EXPECT_EQ(guest().refusal("room.create", fmt::format(R"({{"game":"table","properties":{}}})", bad)),
              "bad_argument");
  }
}

}  // namespace
}  // namespace parlor::test::tables_test
