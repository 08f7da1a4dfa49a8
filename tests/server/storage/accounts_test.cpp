#include <gmock/gmock.h>

#include "support/turn_games.h"

namespace parlor::test {
namespace {

std::string credentials(std::string_view name, std::string_view password = "correct horse") {
  return fmt::format(R"({{"name":"{}","password":"{}"}})", name, password);
}

std::string field(std::string_view key, const Json& text) {
  return fmt::format(R"({{"{}":"{}"}})", key, text_of(text));
}

class Accounts : public WithTurnGames<EachEngine> {
 protected:
  Client& visitor() {
    Client& client = connect();
    client.hello();
    return client;
  }

  Client& registered(std::string_view name) {
    Client& client = visitor();
    client.call("auth.register", credentials(name));
    return client;
  }

  static std::string remember(Client& client) { return field("token", client.call("auth.remember").at("token")); }
};
PARLOR_ON_EACH_ENGINE(Accounts);

TEST_P(Accounts, NamesAreUniqueIgnoringCaseAndNormalizationAndPasswordsAreExact) {
  const Json account = visitor().call("auth.register", credentials("José 棋手😀"));
  Client& other = visitor();
  for (const char* same : {"JOSÉ 棋手😀", "Jose\u0301 棋手😀", "Ｊｏｓé 棋手😀", " José 棋手😀 "}) {
    EXPECT_EQ(other.refusal("auth.register", credentials(same)), "name_taken") << same;
    EXPECT_EQ(other.call("auth.login", credentials(same)), account) << same;
  }
  for (const char* different : {"Jose 棋手😀", "José 棋手😁", "'; DROP TABLE parlor_accounts;--"}) {
    EXPECT_EQ(other.call("auth.register", credentials(different)).at("name"), different);
  }
  for (const char* wrong : {"Correct horse", "correct horse ", "correct horse\\u0000", ""}) {
    EXPECT_EQ(other.refusal("auth.login", credentials("José 棋手😀", wrong)), "bad_credentials") << wrong;
  }
  EXPECT_EQ(other.refusal("auth.login", credentials("Nobody")), "bad_credentials");
  EXPECT_EQ(other.refusal("auth.register", credentials("Short", "七个字的密码啊")), "weak_password");
  EXPECT_EQ(other.refusal("auth.register", credentials(" ")), "bad_argument");
}

TEST_P(Accounts, ANameThatLooksLikeAnothersIsTakenUntilThatIsDeleted) {
  Client& wren = registered("Wren Oak");
  wren.call("character.create", R"({"game":"arpg","name":"Wren Oak"})");
  Client& other = guest();
  const auto create = [&](std::string_view name) {
    return other.refusal("character.create", fmt::format(R"({{"game":"arpg","name":"{}"}})", name));
  };
  for (const char* alike : {"Wren Oak \u200b", "Wren  Oak", "Wr\u0435n \u041eak", "Wren 0ak"}) {
    EXPECT_EQ(other.refusal("auth.register", credentials(alike)), "name_taken") << alike;
    EXPECT_EQ(create(alike), "name_taken") << alike;
  }
  EXPECT_EQ(other.refusal("auth.register", credentials("\u2800")), "bad_argument");
  for (const char* real : {"王小明", "Наташа", "علی\u200cرضا", "👩\u200d🚀"})
    EXPECT_EQ(registered(real).refusal("save.list"), "");

  wren.call("character.delete", R"({"game":"arpg","name":"Wren Oak"})");
  EXPECT_EQ(create("Wren 0ak"), "");
  wren.call("auth.delete", R"({"password":"correct horse"})");
  EXPECT_EQ(other.refusal("auth.register", credentials("Wren 0ak")), "");
}

TEST_P(Accounts, AVersionOfADeletedSaveNeverComesBack) {
  Client& client = guest();
  EXPECT_EQ(client.call("save.put", R"({"slot":"a","data":"old"})").at("version"), 1);
  client.call("save.delete", R"({"slot":"a"})");
  EXPECT_EQ(client.call("save.get", R"({"slot":"a"})").at("version"), 0);
  EXPECT_EQ(client.call("save.put", R"({"slot":"a","data":"new","version":0})").at("version"), 2);
  EXPECT_EQ(client.refusal("save.put", R"({"slot":"a","data":"stale","version":1})"), "version_conflict");
  EXPECT_EQ(client.refusal("save.delete", R"({"slot":"a","version":1})"), "version_conflict");
  EXPECT_EQ(client.call("save.get", R"({"slot":"a"})").at("data"), "new");
}

TEST_P(Accounts, SimultaneousRegistrationsMakeOneAccount) {
  std::vector<Client*> crowd(8);
  for (Client*& client : crowd) client = &visitor();
  for (Client* client : crowd) client->send_call("auth.register", credentials("Ada"));
  int made = 0;
  for (Client* client : crowd) made += client->reply_to(1).at(3).is_null() ? 1 : 0;
  EXPECT_EQ(made, 1);
}

TEST_P(Accounts, AGuestWhoRegistersKeepsItsHistoryAndSaves) {
  auto [winner, loser] = rated_pair(R"("game":"turns")");
  loser.call("room.act", finish("[0]"));
  winner.call("save.put", R"({"slot":"a","data":1})");
  const Json player = winner.call("auth.register", credentials("Ada")).at("player");
  stop();

  Client& again = visitor();
  EXPECT_EQ(again.call("auth.login", credentials("Ada")).at("player"), player);
  const Json profile = again.call("player.profile");
  EXPECT_EQ(profile.at("games"), json(R"([{"game":"turns","played":1,"won":1,"rating":1605,"change":105}])"));
  EXPECT_EQ(profile.at("guest"), false);
  EXPECT_EQ(again.call("player.history").at("matches").at(0).at("players").at(0).at("player"), player);
  EXPECT_EQ(again.call("save.get", R"({"slot":"a"})").at("data"), 1);
}

TEST_P(Accounts, ASavedTokenLogsInUntilItIsRevokedOrExpires) {
  const std::string first = remember(registered("Ada"));
  Client& phone = visitor();
  phone.call("auth.login", credentials("Ada"));
  const std::string second = remember(phone);
  phone.call("auth.logout");
  EXPECT_EQ(phone.refusal("save.list"), "unauthenticated");
  EXPECT_EQ(phone.refusal("auth.token", second), "bad_credentials");
  EXPECT_EQ(phone.call("auth.token", first).at("name"), "Ada");

  phone.call("auth.change_password", R"({"password":"correct horse","new_password":"battery staple"})");
  EXPECT_EQ(visitor().refusal("auth.token", first), "bad_credentials");
  EXPECT_EQ(visitor().refusal("auth.login", credentials("Ada")), "bad_credentials");

  const std::string third = remember(phone);
  database.connect()->run("UPDATE parlor_tokens SET expires_at = expires_at - ?", {31 * services::day_ms});
  EXPECT_EQ(visitor().refusal("auth.token", third), "bad_credentials");
  EXPECT_EQ(visitor().refusal("auth.login", credentials("Ada", "battery staple")), "");
}

TEST_P(Accounts, DeletingNeedsThePasswordAndFreesTheName) {
  Client& ada = registered("Ada");
  const Json player = ada.call("player.profile").at("player");
  const std::string token = remember(ada);
  ada.call("save.put", R"({"slot":"a","data":1})");
  EXPECT_EQ(ada.refusal("auth.delete", R"({"password":"wrong"})"), "bad_credentials");
  ada.call("auth.delete", R"({"password":"correct horse"})");
  EXPECT_EQ(ada.refusal("auth.token", token), "bad_credentials");
  EXPECT_EQ(ada.refusal("player.profile", field("player", player)), "no_such_player");
  EXPECT_EQ(database.connect()->number("SELECT COUNT(*) FROM parlor_saves"), 0);
  EXPECT_NE(ada.call("auth.register", credentials("Ada")).at("player"), player);
}

TEST_P(Accounts, ASecondLoginTakesTheSeatAtOnceThoughTheFirstLinkIsClogged) {
  auto [first, other] = start_match("probe");
  first.call("auth.register", credentials("Ada"));
  for (int move = 0; move < 100; ++move)
    other.call("room.act", fmt::format(R"({{"do":"pad","bytes":{}}})", 90'000 + move));

  Client& second = visitor();
  second.call("auth.login", credentials("Ada"));
  EXPECT_EQ(second.view().at("seat"), 0);
  EXPECT_EQ(second.refusal("room.act", R"({"do":"count"})"), "");
  other.await("/view/counted/100", "0");
  EXPECT_EQ(other.view().at("phase"), "playing");
  EXPECT_EQ(connect().resume(first).at("resumed"), false);
  stop();
  EXPECT_EQ(connect().resume(first).at("resumed"), false);
  EXPECT_EQ(connect().resume(second).at("room"), "r");
}

TEST_P(Accounts, TwoLoginsAtOnceKeepTheSeat) {
  auto [seated, other] = start_match("probe");
  seated.call("auth.register", credentials("Ada"));
  const std::string token = remember(seated);
  for (int round = 0; round < 10; ++round) {
    const std::array rivals{&visitor(), &visitor()};
    for (Client* rival : rivals) rival->send_call("auth.token", token);
    int seated_rivals = 0;
    for (Client* rival : rivals) {
      try {
        rival->reply_to(rival->last_call);
        EXPECT_EQ(rival->call("room.view").at("seat"), 0);
        ++seated_rivals;
      } catch (const std::runtime_error& error) {
        EXPECT_EQ(std::string(error.what()).find("not_in_room"), std::string::npos);  // the loser is just replaced
      }
    }
    EXPECT_GE(seated_rivals, 1);
  }
}

TEST_P(Accounts, AMatchThatEndsAfterADeletionDoesNotBringTheAccountBack) {
  std::array players{&registered("Ada"), &guest(), &guest()};
  const Json ada = players[0]->call("player.profile").at("player");
  move_once(queue_together({players.begin(), players.end()}, R"("game":"covered","options":{"seats":3})"));
  players[0]->call("room.leave");
  players[0]->call("auth.delete", R"({"password":"correct horse"})");
  for (Client* player : {players[1], players[2]}) player->call("room.leave");
  EXPECT_EQ(players[1]->call("leaderboard.top", R"({"game":"covered"})").at("entries").as_array().size(), 2);
  EXPECT_EQ(players[1]->refusal("player.profile", field("player", ada)), "no_such_player");
}

TEST_P(Accounts, AClientThatDropsInTheMiddleOfALoginLeavesNoSeatAndTheNextLoginWorks) {
  settings.rooms.seat_hold_ms = 20;
  settings.hash_cost = {};
  registered("Ada");
  Client& hasty = visitor();
  hasty.send_call("auth.login", credentials("Ada"));
  hasty.send_call("room.create", R"({"game":"gomoku"})");
  hasty.socket().close();
  Client& next = visitor();
  EXPECT_EQ(next.refusal("auth.login", credentials("Ada")), "");
  next.socket().close();
  eventually([&] { return room_count() == 0; });
}

TEST_P(Accounts, GuessingIsThrottledByAccountAndByAddress) {
  settings.unthrottled.clear();
  const std::string token = remember(registered("Ada"));
  registered("Lin");
  Client& guesser = visitor();
  for (int guess = 0; guess < 10; ++guess)
    ASSERT_EQ(guesser.refusal("auth.login", credentials("ada", "guess")), "bad_credentials");
  EXPECT_EQ(guesser.refusal("auth.login", credentials("Ada")), "throttled");
  EXPECT_EQ(visitor().refusal("auth.token", token), "");
  EXPECT_EQ(visitor().refusal("auth.login", credentials("Lin")), "");

  int guesses = 0;
  while (guesses < 200 && guesser.refusal("auth.login", credentials("Nobody")) == "bad_credentials") ++guesses;
  EXPECT_GT(guesses, 100);
  EXPECT_LT(guesses, 200);
}

TEST_P(Accounts, ALoginDoesNotInheritAnEntryThatWasNeverStored) {
  if (GetParam() != Engine::sqlite) GTEST_SKIP() << "only SQLite's one lock holds the login back";
  settings.threads = 1;
  constexpr const char* room = R"({"room":"r"})";
  Client& bystander = guest();
  bystander.call("room.create", R"({"game":"probe","room":"r"})");
  Client& first = registered("Ada");
  const std::string token = remember(first);
  first.call("room.join", room);  // A login looks for a seat where its player last was.
  first.call("room.leave");
  Client& second = guest();

  const auto sql = database.connect();
  sql->begin(store::Access::write);
  sql->run("CREATE TRIGGER no_entries BEFORE INSERT ON parlor_journal BEGIN SELECT RAISE(ABORT, 'planted'); END");
  const std::int64_t login = second.send_call("auth.token", token);
  bystander.call("room.list");
  first.send_call("room.join", room);
  while (bystander.call("room.list").at_pointer("/rooms/0/taken") != 2) {
  }
  sql->commit();

  second.reply_to(login);
  sql->run("DROP TRIGGER no_entries");
  EXPECT_EQ(second.refusal("room.view"), "not_in_room");
  EXPECT_THAT(second.unread_pushes, testing::IsEmpty());
  EXPECT_EQ(second.refusal("room.join", room), "");
  bystander.await("/seats/1/name", R"("Ada")");
}

TEST_P(Accounts, SaveSlotsAreVersionedBoundedAndPrivate) {
  Client& ada = guest();
  EXPECT_EQ(ada.call("save.get", R"({"slot":"a"})"), json(R"({"slot":"a","version":0,"data":null})"));
  EXPECT_EQ(ada.call("save.put", R"({"slot":"a","version":0,"data":{"$bin":"AP8="}})").at("version"), 1);
  EXPECT_EQ(ada.refusal("save.put", R"({"slot":"a","version":0,"data":2})"), "version_conflict");
  EXPECT_EQ(ada.refusal("save.put", fmt::format(R"({{"slot":"a","data":"{:40000}"}})", "")), "too_large");
  EXPECT_EQ(ada.call("save.get", R"({"slot":"a"})"), json(R"({"slot":"a","version":1,"data":{"$bin":"AP8="}})"));
  EXPECT_EQ(ada.call("save.put", R"({"slot":"a ","data":3})").at("version"), 1);
  EXPECT_EQ(guest().call("save.list"), json(R"({"slots":[]})"));

  for (int slot = 2; slot < 16; ++slot) ada.call("save.put", fmt::format(R"({{"slot":"{}","data":0}})", slot));
  EXPECT_EQ(ada.refusal("save.put", R"({"slot":"one more","data":0})"), "too_many_slots");
  ada.call("save.delete", R"({"slot":"a","version":1})");
  EXPECT_EQ(ada.refusal("save.put", R"({"slot":"one more","data":0})"), "");
}

}  // namespace
}  // namespace parlor::test
