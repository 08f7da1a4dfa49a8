#include <gmock/gmock.h>

#include "base/length_prefix.h"
#include "cli/settings_parser.h"
#include "support/server_fixture.h"

namespace parlor::test::jungle_dialect_test {
namespace {

using namespace std::chrono_literals;
using dialects::jungle::Fork;
using testing::StartsWith;

/// As the course numbers them.
enum Code : std::uint8_t {
  login = 1,
  sign_up,
  list_room,
  create_room,
  join_room,
  update_room,
  quit_room,
  start_game,
  show_timer,
  start_play,
  move,
  shoot,
  attack,
  game_over,
  update_result,
  quit_battle
};

class StockClient {
 public:
  explicit StockClient(std::uint16_t port) : socket(port) {}

  void send(int code, std::string_view text = "r") const {
    socket.write(prefixed_frame(std::int64_t{code} << 32 | (code < list_room ? 1 : code < start_game ? 2 : 3), text));
  }

  /// The text of the next frame, which must have this code.
  std::string expect(int code) const {
    const std::string frame = socket.read(boost::endian::load_little_u32(bytes_of(socket.read(4)).data()));
    EXPECT_LE(frame.size(), 1020U);
    if (frame.at(0) != code) throw std::runtime_error(fmt::format("got {} {} for {}", +frame[0], &frame[4], code));
    return frame.substr(4);
  }

  std::string ask(int code, std::string_view text = "r") const {
    send(code, text);
    return expect(code);
  }

  /// Its earlier requests have been handled, and nothing else has come.
  void expect_nothing() const { EXPECT_EQ(ask(sign_up, ""), "1"); }

  Socket socket;
};

class JungleDialect : public ServerTest {
 protected:
  using Pair = std::pair<StockClient&, StockClient&>;

  StockClient& dial() { return dialled_.emplace_back(ports().at("jungle")); }

  StockClient& user(const std::string& name) {
    StockClient& client = dial();
    EXPECT_EQ(client.ask(sign_up, name + ",pw"), "0");
    EXPECT_EQ(client.ask(login, name + ",pw"), "0," + name + ",0,0");
    return client;
  }

  /// The users "a" and "b", in room 1.
  Pair in_room() {
    Pair pair{user("a"), user("b")};
    EXPECT_EQ(pair.first.ask(create_room), "0,0");
    EXPECT_EQ(pair.second.ask(join_room, "1"), "0,1-1,a,0,0|2,b,0,0");
    EXPECT_EQ(pair.first.expect(settings.jungle.fork == Fork::xubaigame ? 7 : 6), "1,a,0,0|2,b,0,0");
    return pair;
  }

  Pair in_countdown() {
    const Pair pair = in_room();
    EXPECT_EQ(pair.first.ask(start_game), "0");
    EXPECT_EQ(pair.second.expect(start_game), "0");
    return pair;
  }

  static void count_down(const Pair& pair) {
    for (const StockClient* client : {&pair.first, &pair.second}) {
      for (const char* number : {"3", "2", "1"}) EXPECT_EQ(client->expect(show_timer), number);
      EXPECT_EQ(client->expect(start_play), "r");
    }
  }

  Client& native(const std::string& route, const std::string& name, const std::string& password = "long enough") {
    Client& client = connect();
    client.hello();
    client.call(route, fmt::format(R"({{"name":"{}","password":"{}"}})", name, password));
    return client;
  }

  std::string only_room() { return text_of(guest().call("room.list").at("rooms").at(0).at("room")); }

  Client& watcher() {
    Client& client = guest();
    client.call("room.join", fmt::format(R"({{"room":"{}","watch":true}})", only_room()));
    return client;
  }

 private:
  std::list<StockClient> dialled_;
};

TEST_F(JungleDialect, RegisteringChecksTheTextAndDoesNotLogIn) {
  StockClient& client = dial();
  for (const std::string& text : std::vector<std::string>{"", "a", "a,", ",pw", "a,p,w", "a|b,pw", "a-b,pw", "a\nb,pw",
                                                          "\xff,pw", " ,pw", std::string(46, 'a') + ",pw"}) {
    EXPECT_EQ(client.ask(sign_up, text), "1") << text;
    EXPECT_EQ(client.ask(login, text), "1") << text;
  }
  user("owner").ask(create_room);
  EXPECT_EQ(client.ask(sign_up, "Ann,pw"), "0");
  EXPECT_EQ(client.ask(sign_up, "ANN,pw"), "1");
  EXPECT_EQ(client.ask(list_room), "0");
  EXPECT_EQ(client.ask(join_room, "1"), "1");
  EXPECT_EQ(client.ask(start_game), "1");
  EXPECT_EQ(client.ask(create_room), "1,0");
  EXPECT_EQ(client.expect(quit_room), "0");

  EXPECT_EQ(client.ask(login, "Ann,PW"), "1");
  EXPECT_EQ(client.ask(login, "ann" + std::string(2000, ' ') + ",pw"), "0,ann,0,0");
  EXPECT_EQ(client.ask(list_room, ""), "1,owner,0,0");
  EXPECT_EQ(guest().refusal("auth.register", R"({"name":"Bo","password":"pw"})"), "weak_password");
}

TEST_F(JungleDialect, RequestsOutOfPlaceChangeNothing) {
  StockClient& owner = user("a");
  EXPECT_EQ(owner.ask(quit_room), "0");
  for (const char* id : {"r", "", "-1", "1", "99999999999999999999"}) EXPECT_EQ(owner.ask(join_room, id), "2") << id;
  EXPECT_EQ(owner.ask(create_room), "0,0");
  EXPECT_EQ(owner.ask(create_room), "1,0");
  EXPECT_EQ(owner.ask(join_room, "1"), "1");
  EXPECT_EQ(owner.ask(login, "a,pw"), "1");
  EXPECT_EQ(owner.ask(start_game), "1");
  for (const int code : std::array<int, 7>{0, move, shoot, attack, quit_battle, game_over, 99}) owner.send(code, "10");
  EXPECT_EQ(owner.ask(list_room), "1,a,0,0");

  StockClient& broken = dial();
  broken.socket.write(prefixed_frame(1, ""));
  EXPECT_EQ(broken.socket.read_to_end(), "");
  owner.expect_nothing();
}

TEST_F(JungleDialect, ALobbyClientMayBeSilent) {
  settings.link.timeout_ms = 200;
  StockClient& client = dial();
  client.expect_nothing();
  EXPECT_EQ(connect().bye(), "timeout");
  client.expect_nothing();
}

TEST_F(JungleDialect, NamesFromAnotherFrontendLoseTheirSeparators) {
  native("auth.register", "a-b|c", "with, comma");
  StockClient& owner = dial();
  EXPECT_EQ(owner.ask(login, "a-b|c,with, comma"), "0,a-b|c,0,0");
  owner.ask(create_room);
  StockClient& other = user("d");
  EXPECT_EQ(other.ask(list_room), "1,a－b｜c,0,0");
  EXPECT_EQ(other.ask(join_room, "1"), "0,1-1,a－b｜c,0,0|2,d,0,0");
  EXPECT_EQ(owner.expect(update_room), "1,a－b｜c,0,0|2,d,0,0");
}

TEST_F(JungleDialect, TheListHasTheOldestRoomsThatFit) {
  std::string long_name;
  for (int character = 0; character < 31; ++character) long_name += "🏹";
  std::vector<StockClient*> owners;
  for (int id = 1; id <= 9; ++id) owners.push_back(&user(long_name + std::to_string(id)));
  std::string oldest;
  for (int id = 9; id >= 1; --id) {
    owners[id - 1]->ask(create_room);
    if (id > 2) oldest += fmt::format("|{0},{1}{0},0,0", id, long_name);
  }
  EXPECT_EQ(user("z").ask(list_room), oldest.substr(1));
}

TEST_F(JungleDialect, ADropBeforeTheStartReopensOrClosesTheRoom) {
  const auto [owner, first_guest] = in_room();
  first_guest.socket.close();
  EXPECT_EQ(owner.expect(update_room), "1,a,0,0");
  StockClient& guest = user("c");
  EXPECT_EQ(guest.ask(list_room), "1,a,0,0");
  EXPECT_EQ(guest.ask(join_room, "1"), "0,1-1,a,0,0|3,c,0,0");

  owner.socket.close();
  EXPECT_EQ(guest.expect(quit_room), "0");
  guest.send(quit_room);  // as if the two had crossed
  EXPECT_EQ(guest.ask(list_room), "0");
  eventually([&] { return room_count() == 0; });
}

TEST_F(JungleDialect, OfManyWhoJoinAtOnceOneIsSeated) {
  StockClient& owner = user("owner");
  owner.ask(create_room);
  const std::array guests{&user("a"), &user("b"), &user("c"), &user("d")};
  for (StockClient* guest : guests) guest->send(join_room, "1");
  std::vector<std::string> replies;
  for (StockClient* guest : guests) replies.push_back(guest->expect(join_room));
  EXPECT_THAT(replies, testing::UnorderedElementsAre("1", "1", "1", "0,1-" + owner.expect(update_room)));
}

TEST_F(JungleDialect, LeavingTheCountdownIsToldOnceTheBattlesScreenIsUp) {
  const auto before = std::chrono::steady_clock::now();
  const auto [owner, guest] = in_countdown();
  owner.send(start_game);
  guest.send(quit_room);
  guest.send(quit_room);
  for (StockClient* client : {&guest, &owner}) {
    EXPECT_EQ(client->expect(quit_battle), "r");
    EXPECT_GE(std::chrono::steady_clock::now() - before, 990ms);
    EXPECT_EQ(client->ask(list_room), "0");
  }
  EXPECT_EQ(owner.ask(login, "a,pw"), "0,a,0,0");
}

TEST_F(JungleDialect, ASecondLoginEndsTheFirstAndInheritsNoSeat) {
  const auto [owner, guest] = in_room();
  StockClient& again = dial();
  EXPECT_EQ(again.ask(login, "a,pw"), "0,a,0,0");
  EXPECT_EQ(again.ask(create_room), "0,0");
  EXPECT_EQ(owner.socket.read_to_end(), "");
  EXPECT_EQ(guest.expect(quit_room), "0");
  EXPECT_THAT(guest.ask(join_room, "1"), StartsWith("0,1-"));
  again.expect(update_room);

  Client& browser = native("auth.login", "b", "pw");
  EXPECT_EQ(again.expect(update_room), "1,a,0,0");
  browser.call("room.create", R"({"game":"gomoku"})");
  StockClient& back = dial();
  EXPECT_EQ(back.ask(login, "b,pw"), "0,b,0,0");
  EXPECT_THAT(back.ask(join_room, "1"), StartsWith("0,1-"));
}

TEST_F(JungleDialect, OtherClientsCanOnlyWatch) {
  user("a").ask(create_room);
  Client& browser = native("auth.register", "b");
  EXPECT_EQ(browser.refusal("room.join", fmt::format(R"({{"room":"{}"}})", only_room())), "room_full");
  browser.call("room.join", fmt::format(R"({{"room":"{}","watch":true}})", only_room()));

  StockClient& same_account = dial();
  same_account.ask(login, "b,long enough");
  EXPECT_EQ(same_account.ask(join_room, "1"), "1");  // which gives up the watcher's place
  EXPECT_EQ(same_account.ask(join_room, "1"), "0,1-1,a,0,0|2,b,0,0");
}

TEST_F(JungleDialect, ABattleIsRelayedWatchedAndCountedButNotRated) {
  const auto [blue, red] = in_countdown();
  Client& browser = watcher();
  blue.send(attack, "20");
  blue.send(move, "0,0,0|0,0,0|0");
  count_down({blue, red});

  red.send(move, "34,0,1.41|0,270,0|0");
  EXPECT_EQ(blue.expect(move), "34,0,1.41|0,270,0|0");
  for (const char* text : {"NaN,0,0|0,0,0|0", "1E+38,0,0|0,0,0|0", "1,2,3", "30,0,1.41|0,180,0|0.5"})
    blue.send(move, text);
  EXPECT_EQ(red.expect(move), "30,0,1.41|0,180,0|0.5");
  browser.await("/view/archers/0/0", "[-2000,0]");
  blue.send(shoot, "0|30,1,1.41|0,0,0");
  EXPECT_EQ(red.expect(shoot), "0|30,1,1.41|0,0,0");
  browser.await("/view/arrows/0/3", "3072");

  for (const char* damage : {"0", "-5", "21", "r", "Blue,20", "19"}) blue.send(attack, damage);
  for (int hit = 0; hit < 9; ++hit) blue.send(attack, "20");
  browser.await("/view/hit_points", "[200,1]");
  blue.send(attack, "1");
  EXPECT_EQ(blue.expect(update_result), "1,1");
  EXPECT_EQ(blue.expect(game_over), "0");
  EXPECT_EQ(red.expect(update_result), "1,0");
  EXPECT_EQ(red.expect(game_over), "1");
  EXPECT_EQ(browser.push("left").at("reason"), "room_closed");
  EXPECT_EQ(native("auth.login", "a", "pw").call("player.profile").at("games"),
            json(R"([{"game":"jungle","played":1,"won":1,"rating":null,"change":null}])"));
}

TEST_F(JungleDialect, ADropInBattleEndsItWithNothingCounted) {
  const auto [blue, red] = in_countdown();
  count_down({blue, red});
  blue.socket.close();
  EXPECT_EQ(red.expect(quit_battle), "r");
  EXPECT_EQ(red.ask(login, "b,pw"), "0,b,0,0");
}

TEST_F(JungleDialect, SettingsCanClampDamageAndMakeQuittingALoss) {
  cli::set_setting(settings, "jungle.clamp_damage=true");
  cli::set_setting(settings, "jungle.quitting_loses=true");
  const auto [blue, red] = in_countdown();
  count_down({blue, red});
  red.send(attack, "5000");
  watcher().await("/view/hit_points", "[180,200]");
  red.send(quit_battle);
  EXPECT_EQ(red.expect(update_result), "1,0");
  EXPECT_EQ(red.expect(quit_battle), "r");
  EXPECT_EQ(blue.expect(update_result), "1,1");
  EXPECT_EQ(blue.expect(game_over), "0");
  EXPECT_EQ(red.ask(login, "b,pw"), "0,b,1,0");
}

TEST_F(JungleDialect, TheOkzkxForkGetsNoAnswerToQuitRoomAndFallsToFiveArrows) {
  cli::set_setting(settings, "jungle.fork=OKZKX");
  const auto [blue, red] = in_countdown();
  StockClient& quitter = user("c");
  quitter.ask(create_room);
  quitter.send(quit_room);
  EXPECT_EQ(quitter.ask(list_room), "0");

  count_down({blue, red});
  for (int hit = 0; hit < 4; ++hit) blue.send(attack, "Red,20");
  blue.expect_nothing();
  blue.send(attack, "Red,20");
  EXPECT_EQ(blue.expect(update_result), "1,1");
}

TEST_F(JungleDialect, TheXubaigameForkSwapsTwoNumbers) {
  EXPECT_THROW(cli::set_setting(settings, "jungle.fork=ycc"), host::SetupError);
  cli::set_setting(settings, "jungle.fork=xubaigame");
  const auto [owner, guest] = in_room();
  EXPECT_EQ(guest.ask(6), "0");
  EXPECT_EQ(owner.expect(7), "1,a,0,0");
}

TEST_F(JungleDialect, WithoutTheDatabaseRequestsAreRefusedAndNothingIsLost) {
  StockClient& owner = user("a");
  StockClient& other = user("b");
  owner.ask(create_room);
  const auto sql = database.connect();
  sql->run("ALTER TABLE parlor_journal RENAME TO hidden");
  sql->run("ALTER TABLE parlor_rooms RENAME TO hidden_too");
  EXPECT_EQ(other.ask(create_room), "1,0");
  EXPECT_EQ(other.expect(quit_room), "0");
  EXPECT_EQ(other.ask(join_room, "1"), "1");
  sql->run("ALTER TABLE hidden RENAME TO parlor_journal");
  sql->run("ALTER TABLE hidden_too RENAME TO parlor_rooms");
  EXPECT_THAT(other.ask(join_room, "1"), StartsWith("0,1-"));
}

TEST_F(JungleDialect, ARestartEndsAMatchUncountedAndKeepsTheAccounts) {
  cli::set_setting(settings, "jungle.quitting_loses=true");  // nobody has quit
  in_countdown();
  crash();
  eventually([&] { return room_count() == 0; });
  StockClient& back = dial();
  EXPECT_EQ(back.ask(login, "a,pw"), "0,a,0,0");
  EXPECT_EQ(back.ask(create_room), "0,0");
}

}  // namespace
}  // namespace parlor::test::jungle_dialect_test
