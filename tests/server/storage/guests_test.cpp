#include "support/turn_games.h"

namespace parlor::test {
namespace {

class Guests : public WithTurnGames<EachEngine> {
 protected:
  static std::string token_of(Client& client) {
    return fmt::format(R"({{"token":"{}"}})", text_of(client.call("auth.remember").at("token")));
  }

  Client& newcomer() {
    Client& client = connect();
    client.hello();
    return client;
  }

  std::int64_t rows_in(const std::string& table) {
    return *database.connect()->number("SELECT COUNT(*) FROM " + table);
  }

  void let_session_end(Client& client) {
    client.socket().close();
    eventually([&] { return rows_in("parlor_sessions") == 0; });
  }

  /// The janitor runs at the next start.
  void let_days_pass(int days) {
    stop();
    const auto sql = database.connect();
    sql->run("UPDATE parlor_guests SET active_at = active_at - ?", {days * services::day_ms});
    sql->run("UPDATE parlor_tokens SET expires_at = expires_at - ?", {days * services::day_ms});
  }
};
PARLOR_ON_EACH_ENGINE(Guests);

TEST_P(Guests, ATokenBringsBackTheSamePlayerWithAllItHadAndEachUseRenewsBoth) {
  settings.rooms.seat_hold_ms = 0;
  Client& ada = guest("Ada");
  const std::string token = token_of(ada);
  const Json self = ada.call("auth.guest", R"({"name":"艾达"})");
  ada.call("save.put", R"({"slot":"a","data":7})");
  ada.call("character.create", R"({"game":"arpg","name":"Hero"})");
  let_session_end(ada);
  for (int visit = 0; visit < 2; ++visit) {
    let_days_pass(80);
    Client& again = newcomer();
    EXPECT_EQ(again.call("auth.token", token), self);
    EXPECT_EQ(again.call("save.get", R"({"slot":"a"})").at("data"), 7);
    EXPECT_EQ(again.call("character.list", R"({"game":"arpg"})").at("characters").at(0).at("name"), "Hero");
    let_session_end(again);
  }
  EXPECT_EQ(self.at("guest"), true);

  let_days_pass(91);
  Client& late = newcomer();
  eventually([&] { return rows_in("parlor_guests") == 0; });
  EXPECT_EQ(late.refusal("auth.token", token), "bad_credentials");
  for (const char* table : {"parlor_accounts", "parlor_tokens", "parlor_saves", "parlor_name_keys"})
    EXPECT_EQ(rows_in(table), 0) << table;
}

TEST_P(Guests, OneWhoStillHasASessionDoesNotExpire) {
  Client& ada = guest("Ada");
  const std::string token = token_of(ada);
  let_days_pass(91);
  Client& again = newcomer();
  eventually([&] {
    return database.connect()->number("SELECT active_at FROM parlor_guests") >
           database.connect()->number("SELECT created_at - 1 FROM parlor_accounts");
  });
  EXPECT_EQ(again.refusal("auth.token", token), "");
}

TEST_P(Guests, ATokenTakesTheSeatOverThroughARestart) {
  auto [first, second] = pair_at(R"("game":"turns")");
  const std::string token = token_of(first);
  crash();
  Client& again = newcomer();
  again.call("auth.token", token);
  EXPECT_EQ(again.view().at("seat"), 0);
  EXPECT_EQ(again.refusal("room.act", a_move), "");
  EXPECT_EQ(connect().resume(first).at("resumed"), false);
}

TEST_P(Guests, AGuestHasNoPasswordAndHoldsNoName) {
  Client& ada = guest("Ada");
  const std::string player = player_of(ada);
  const std::string token = token_of(ada);
  EXPECT_EQ(newcomer().refusal("auth.login", R"({"name":"Ada","password":""})"), "bad_credentials");
  EXPECT_EQ(ada.refusal("auth.delete", R"({"password":""})"), "no_account");
  newcomer().call("auth.register", R"({"name":"Ada","password":"correct horse"})");

  const Json account = ada.call("auth.register", R"({"name":"Lin","password":"correct horse"})");
  EXPECT_EQ(account, (Json{{"player", player}, {"name", "Lin"}, {"guest", false}}));
  EXPECT_EQ(newcomer().refusal("auth.token", token), "bad_credentials");
}

TEST_P(Guests, AreMarkedBesideTheAccountWhoseNameTheyTake) {
  Client& ada = newcomer();
  ada.call("auth.register", R"({"name":"Ada","password":"correct horse"})");
  Client& impostor = guest("Ada");
  token_of(impostor);
  const auto seats = queue_together({&ada, &impostor}, R"("game":"turns")");
  const std::size_t own = seats[0] == &ada ? 0 : 1;
  const auto expect_marks = [own](const Json& by_seat) {
    EXPECT_EQ(by_seat.at(own).at("guest"), false);
    EXPECT_EQ(by_seat.at(1 - own).at("guest"), true);
  };
  expect_marks(ada.view().at("seats"));
  EXPECT_EQ(ada.call("room.list").at("rooms").at(0).at("guests"), json(own == 0 ? "[false,true]" : "[true,false]"));
  move_once(seats);
  ada.call("room.act", finish("[0]"));
  expect_marks(ada.call("player.history").at("matches").at(0).at("players"));
  expect_marks(ada.call("leaderboard.top", R"({"game":"turns"})").at("entries"));
  EXPECT_EQ(ada.call("player.profile", naming(impostor)).at("guest"), true);
}

}  // namespace
}  // namespace parlor::test
