#include <gmock/gmock.h>
#include <netinet/in.h>
#include <netinet/tcp.h>

#include <filesystem>

#include "frontends/dialects/landlord/messages.h"
#include "games/doudizhu/doudizhu.h"
#include "parlor/rules_of.h"
#include "support/server_fixture.h"

namespace parlor::test::landlord_dialect_test {
namespace {

using namespace dialects::landlord;
using dialects::landlord::Type;
using doudizhu::Cards;

constexpr std::string_view table_without_bidding = R"({"game":"doudizhu","options":{"bidding":"none"}})";

Cards cards_in(const std::string& text) { return parse_cards(text).value(); }
std::string frame_of(const Message& message) { return dialects::landlord::encode(message); }

/// Leading the most cards, and never answering, ends a game in few frames.
Cards longest_lead(const Cards& hand) {
  const std::vector<doudizhu::Move> moves = doudizhu::legal_moves(doudizhu::ranks_of(hand), std::nullopt);
  Cards lead = doudizhu::pick(hand, std::ranges::max(moves, {}, [](auto move) { return move.cards.size(); }).cards);
  std::ranges::sort(lead);
  return lead;
}

/// It knows only what it has been told.
class LandlordClient {
 public:
  explicit LandlordClient(std::uint16_t port) : socket(port) {}

  void send(Type type, const litjson::String& text = {}) const { socket.write(frame_of({type, text})); }

  Message next() {
    std::string frame = socket.read(4);
    while (!frame_size(frame)) frame += socket.read(1);
    EXPECT_LE(frame.size(), client_buffer_size);
    Message message = dialects::landlord::decode(frame);
    const std::string text = message.text.value();
    if (message.type == Type::agree_join) id = json(text).at("id").to_number<int>();
    if (message.type == Type::all_players) players = json(text).as_array();
    if (message.type == Type::desktop_cards) table = cards_in(text);
    if (message.type == Type::current_send) turn = std::stoi(text);
    return message;
  }

  /// The text of the next frame, which must be of this type.
  std::string expect(Type type) {
    const Message message = next();
    if (message.type != type) throw std::runtime_error(describe(message) + " came for " + describe({type}));
    return *message.text;
  }

  std::string skip_to(Type type) {
    for (;;) {
      if (const Message message = next(); message.type == type) return *message.text;
    }
  }

  /// Returns its record.
  Json join(const litjson::String& name) {
    send(Type::request_join, name);
    Json record = json(expect(Type::agree_join));
    expect(Type::all_players);
    return record;
  }

  void move() const { send(Type::send_cards, table.empty() ? dialects::landlord::text_of(longest_lead(hand())) : ""); }

  /// Returns the id that GAME_OVER names.
  int play_to_the_end(const std::function<void()>& on_others_turn = [] {}) {
    for (;;) {
      if (turn == id) {
        move();
      } else {
        on_others_turn();
      }
      Message message = next();
      while (message.type != Type::current_send && message.type != Type::game_over) message = next();
      if (message.type == Type::game_over) return std::stoi(*message.text);
    }
  }

  Cards hand() const { return cards_in(test::text_of(players.at(id - 1).at("cardsIds"))); }

  /// One field of every player in the last list, as a JSON array.
  Json column(std::string_view key) const {
    boost::json::array values;
    for (const Json& player : players) values.push_back(player.at(key));
    return values;
  }

  Socket socket;
  int id = 0;
  int turn = 0;
  boost::json::array players;
  Cards table;
};

class LandlordDialect : public ServerTest {
 protected:
  LandlordDialect() { settings.rooms.bots.delay_ms = 0; }

  LandlordClient& dial() { return dialled_.emplace_back(ports().at("landlord")); }

  LandlordClient& seated(const std::string& name) {
    LandlordClient& client = dial();
    client.join(name);
    return client;
  }

  /// Three at one table, each told who leads. The landlord comes first, and the others in their order of play.
  std::array<LandlordClient*, 3> start_game() {
    std::array players{&seated("A"), &seated("B"), &seated("C")};
    for (LandlordClient* player : players) player->send(Type::ready_begin);
    for (LandlordClient* player : players) player->skip_to(Type::current_send);
    std::ranges::rotate(players, players.begin() + players[0]->turn - 1);
    return players;
  }

 private:
  std::list<LandlordClient> dialled_;
};

std::string listed(const Cards& cards) { return dialects::landlord::text_of(cards); }

TEST_F(LandlordDialect, JoiningAndGettingReadyAreToldToTheTable) {
  LandlordClient& first = dial();
  first.send(Type::request_join, "斗");
  const std::string record = R"({"id":1,"nickName":"\u6597","state":0,"cardsIds":"","scale":0})";
  EXPECT_EQ(first.expect(Type::agree_join), record);
  EXPECT_EQ(first.expect(Type::all_players), "[" + record + "]");
  first.send(Type::request_join, "Another");
  EXPECT_EQ(first.expect(Type::agree_join), record);

  LandlordClient& second = seated("B");
  first.expect(Type::all_players);
  EXPECT_EQ(first.column("nickName"), json(R"(["斗","B"])"));
  second.send(Type::ready_begin);
  for (LandlordClient* player : {&first, &second}) {
    player->expect(Type::all_players);
    EXPECT_EQ(player->column("state"), json("[0,1]"));
  }
  second.send(Type::ready_begin);
  second.expect(Type::all_players);

  second.socket.close();
  EXPECT_EQ(first.expect(Type::all_players), "[" + record + "]");
}

TEST_F(LandlordDialect, AFourthPlayerGetsATableOfItsOwn) {
  for (const int id : {1, 2, 3, 1}) EXPECT_EQ(seated("P").id, id);
  EXPECT_EQ(room_count(), 2U);
}

TEST_F(LandlordDialect, TheDealComesInOrderAndShowsEachOnlyItsOwnHand) {
  const std::array players{&seated("A"), &seated("B"), &seated("C")};
  for (LandlordClient* player : players) player->send(Type::ready_begin);
  std::set<int> deck;
  for (LandlordClient* player : players) {
    EXPECT_EQ(player->skip_to(Type::begin_play), "");
    EXPECT_EQ(player->column("state"), json("[1,1,1]"));
    EXPECT_EQ(player->expect(Type::refresh_cards), "");
    Cards hand = cards_in(player->expect(Type::deal_cards));
    const Cards extra = cards_in(player->expect(Type::landlord_cards));
    player->expect(Type::all_players);
    player->expect(Type::current_send);

    EXPECT_EQ(hand.size(), 17U);
    EXPECT_EQ(extra.size(), 3U);
    if (player->turn == player->id) hand.insert(hand.end(), extra.begin(), extra.end());
    std::ranges::sort(hand);
    deck.insert(hand.begin(), hand.end());
    for (const Json& record : player->players) {
      EXPECT_EQ(text_of(record.at("cardsIds")), record.at("id") == player->id ? listed(hand) : "");
      EXPECT_EQ(record.at("scale"), record.at("id") == player->turn ? 1 : 0);
    }
  }
  EXPECT_EQ(deck.size(), 54U);
}

TEST_F(LandlordDialect, ThreeClientsPlayAWholeGameAndStartAnother) {
  const auto players = start_game();
  LandlordClient& landlord = *players[0];
  const auto all_hear = [&](Type type, const std::string& text) {
    for (LandlordClient* player : players) EXPECT_EQ(player->expect(type), text);
  };
  const auto all_see_state = [&](const LandlordClient& mover, PlayerState state) {
    for (LandlordClient* player : players) {
      player->expect(Type::all_players);
      EXPECT_EQ(player->players.at(mover.id - 1).at("state"), static_cast<int>(state));
    }
  };

  for (;;) {
    const Cards hand = landlord.hand();
    const Cards lead = longest_lead(hand);
    landlord.send(Type::send_cards, listed({lead.rbegin(), lead.rend()}));
    all_hear(Type::desktop_cards, listed(lead));
    if (lead == hand) break;
    all_see_state(landlord, PlayerState::played);
    EXPECT_EQ(landlord.hand().size(), hand.size() - lead.size());
    all_hear(Type::current_send, std::to_string(players[1]->id));

    players[1]->send(Type::send_cards, "");
    all_see_state(*players[1], PlayerState::passed);
    all_hear(Type::current_send, std::to_string(players[2]->id));

    players[2]->send(Type::send_cards, std::nullopt);
    all_see_state(*players[2], PlayerState::passed);
    all_hear(Type::desktop_cards, "");
    all_hear(Type::current_send, std::to_string(landlord.id));
  }
  all_hear(Type::game_over, std::to_string(landlord.id));
  all_hear(Type::all_players, R"([{"id":1,"nickName":"A","state":0,"cardsIds":"","scale":0},)"
                              R"({"id":2,"nickName":"B","state":0,"cardsIds":"","scale":0},)"
                              R"({"id":3,"nickName":"C","state":0,"cardsIds":"","scale":0}])");

  for (LandlordClient* player : players) player->send(Type::ready_begin);
  for (LandlordClient* player : players) player->skip_to(Type::refresh_cards);
}

TEST_F(LandlordDialect, ARefusedPlayIsToldOnlyToItsSenderAndChangesNothing) {
  const auto [landlord, next, last] = start_game();
  const auto is_refused = [](LandlordClient& sender, const std::string& cards) {
    const std::string turn = std::to_string(sender.turn);
    sender.send(Type::send_cards, cards);
    EXPECT_EQ(json(sender.expect(Type::my_message)), sender.players.at(sender.id - 1)) << cards;
    EXPECT_EQ(sender.expect(Type::current_send), turn);
  };
  const Cards hand = landlord->hand();
  is_refused(*next, listed({next->hand().front()}));
  is_refused(*landlord, "");
  is_refused(*landlord, listed({next->hand().front()}));
  is_refused(*landlord, listed({hand.front(), hand.front()}));
  is_refused(*landlord, listed({hand.front(), hand.back()}));
  for (const char* no_cards : {"54", "-1", "3,", "你好"}) is_refused(*landlord, no_cards);
  landlord->send(Type::ready_begin);

  landlord->send(Type::send_cards, listed({hand.back()}));
  for (LandlordClient* player : {landlord, next, last}) {
    EXPECT_EQ(player->expect(Type::desktop_cards), listed({hand.back()}));
    player->skip_to(Type::current_send);
  }
  is_refused(*next, listed({next->hand().front()}));
  last->send(Type::desktop_cards);
  EXPECT_EQ(last->expect(Type::desktop_cards), listed({hand.back()}));
  last->send(Type::my_message);
  EXPECT_EQ(json(last->expect(Type::my_message)), last->players.at(last->id - 1));
}

TEST_F(LandlordDialect, ABotFinishesTheHandOfAPlayerWhoDrops) {
  const auto [landlord, next, stays] = start_game();
  landlord->socket.close();
  next->socket.close();
  EXPECT_THAT(stays->play_to_the_end(), testing::AnyOf(1, 2, 3));
  EXPECT_EQ(stays->column("id"), json("[1,2,3]"));
  EXPECT_EQ(text_of(stays->players.at(landlord->id - 1).at("nickName")), fmt::format("Bot {}", landlord->id));
  stays->expect(Type::all_players);
  EXPECT_EQ(stays->column("id"), json(fmt::format("[{}]", stays->id)));

  seated("Newcomer");
  stays->expect(Type::all_players);
  EXPECT_EQ(stays->players.size(), 2U);
}

TEST_F(LandlordDialect, ANativePlayerListsItsTableAndPlaysAGameThere) {
  LandlordClient& unity = seated("农民");
  Client& native = guest("Native");
  const Json room = native.call("room.list", R"({"game":"doudizhu"})").at("rooms").at(0).at("room");
  native.call("room.join", fmt::format(R"({{"room":"{}"}})", text_of(room)));
  EXPECT_EQ(native.view().at("seats").at(0).at("name"), "农民");
  EXPECT_EQ(native.view().at("options").at("bidding"), "none");
  Client& other = guest("Other");
  EXPECT_EQ(other.call("room.join_or_create", table_without_bidding).at("room"), room);
  for (Client* player : {&native, &other}) player->call("room.ready");
  unity.send(Type::ready_begin);
  unity.skip_to(Type::current_send);

  const int winner = unity.play_to_the_end([&] {
    Client& mover = unity.turn == 2 ? native : other;
    const auto game = decode<doudizhu::DouDizhu::View>(data_of(mover.call("room.view").at("view")).node());
    EXPECT_EQ(game.to_beat ? game.to_beat->cards : Cards(), unity.table);
    const std::string lead = fmt::format(R"({{"do":"play","cards":[{}]}})", listed(longest_lead(game.hand)));
    mover.call("room.act", game.to_beat ? R"({"do":"pass"})" : lead);
  });
  native.await("/result/winners", fmt::format("[{}]", winner - 1));
}

TEST_F(LandlordDialect, NamesAndChatFromOtherFrontendsNeverOverfillAFrame) {
  std::string wide;
  std::string quotes;
  for (int count = 0; count < 32; ++count) {
    wide += "😀";
    quotes += "\\\"";
  }
  Client& first = guest(wide);
  Client& second = guest(quotes);
  for (Client* player : {&first, &second}) {
    player->call("room.join_or_create", table_without_bidding);
    player->call("room.ready");
  }
  LandlordClient& unity = seated("一二三四五六七八九十" + std::string(200, 'x'));
  first.call("room.chat", fmt::format(R"({{"text":"{0}{0}{0}"}})", wide));
  unity.send(Type::ready_begin);
  unity.expect(Type::all_players);
  unity.expect(Type::begin_play);
  unity.skip_to(Type::current_send);
  EXPECT_EQ(unity.column("nickName"), (Json{"😀😀😀😀", std::string(14, '"'), "一二三四五六七八"}));
  EXPECT_EQ(text_of(first.view().at("seats").at(2).at("name")), "一二三四五六七八九十" + std::string(22, 'x'));
}

TEST_F(LandlordDialect, OtherGuestsAreMarkedBesideAnAccount) {
  Client& ada = guest();
  ada.call("auth.register", R"({"name":"Ada","password":"open sesame"})");
  ada.call("room.join_or_create", table_without_bidding);
  seated("Ada");
  EXPECT_EQ(seated("Lin").column("nickName"), (Json{"Ada", "(guest) Ada", "Lin"}));
}

TEST_F(LandlordDialect, ANameThatCannotBeShownGetsADefault) {
  for (const litjson::String& name : std::vector<litjson::String>{std::nullopt, "", " ", "two\nlines"}) {
    EXPECT_THAT(text_of(dial().join(name).at("nickName")), testing::StartsWith("Guest "));
  }
}

TEST_F(LandlordDialect, AKickedClientIsToldOfAnEmptyTableAndMayJoinAnother) {
  Client& owner = guest();
  owner.call("room.create", table_without_bidding);
  LandlordClient& unity = seated("A");
  const Json player = owner.call("room.view").at("seats").at(1).at("player");
  owner.call("room.kick", fmt::format(R"({{"player":"{}"}})", text_of(player)));
  EXPECT_EQ(unity.expect(Type::all_players), "[]");
  EXPECT_EQ(unity.join("A").at("id"), 1);
}

/// The game with a clock short enough to wait for.
struct Hurried : doudizhu::DouDizhu {
  static constexpr Info info = [] {
    Info hurried = DouDizhu::info;
    hurried.turn_ms = 1500;
    return hurried;
  }();
};

TEST_F(LandlordDialect, AnyAttemptToPlayEndsAutoplay) {
  games["doudizhu"] = rules_of<Hurried>();
  settings.rooms.bots.delay_ms = 60'000;
  const auto players = start_game();
  Client& watcher = guest();
  const Json room = watcher.call("room.list").at("rooms").at(0).at("room");
  watcher.call("room.join", fmt::format(R"({{"room":"{}","watch":true}})", text_of(room)));
  LandlordClient& idle = *players[0];
  const std::string autoplay = fmt::format("/seats/{}/autoplay", idle.id - 1);
  EXPECT_EQ(idle.expect(Type::desktop_cards), listed({idle.hand().front()}));
  watcher.await(autoplay, "true");
  idle.send(Type::send_cards, "54");
  watcher.await(autoplay, "false");
  EXPECT_EQ(watcher.view().at("phase"), "playing");
}

TEST_F(LandlordDialect, FramesMayBeSplitOrMergedAndAnswersAreSpacedOut) {
  LandlordClient& client = dial();
  for (const char byte : frame_of({Type::request_join, "斗"})) client.socket.write({&byte, 1});
  client.skip_to(Type::all_players);

  constexpr int requests = 20;  // more than may wait to be answered
  std::string merged;
  for (int count = 0; count < requests; ++count)
    merged += frame_of({count % 2 ? Type::my_message : Type::desktop_cards});
  const auto start = std::chrono::steady_clock::now();
  client.socket.write(merged);
  for (int count = 0; count < requests; ++count) client.expect(count % 2 ? Type::my_message : Type::desktop_cards);
  EXPECT_GE(std::chrono::steady_clock::now() - start, (requests - 1) * std::chrono::milliseconds(99));
}

TEST_F(LandlordDialect, ARestlessNeighbourCannotPutItFarBehind) {
  LandlordClient& unity = seated("A");
  Client& native = guest();
  native.call("room.join_or_create", table_without_bidding);
  for (int count = 0; count < 100; ++count) native.call("room.ready", count % 2 ? "{}" : R"({"ready":false})");
  unity.send(Type::my_message);
  int lists = 0;
  while (unity.next().type == Type::all_players) ++lists;
  EXPECT_LT(lists, 100);
  EXPECT_EQ(unity.column("state"), json("[0,1]"));
}

TEST_F(LandlordDialect, ABadFrameIsSkippedAndABadLengthClosesOnlyItsLink) {
  LandlordClient& sound = dial();
  for (const Type too_early : {Type::ready_begin, Type::send_cards, Type::my_message, Type::desktop_cards}) {
    sound.send(too_early);
  }
  sound.join("A");
  sound.socket.write(std::string("\x06\0\0\0hi", 6));
  for (const Type no_request : {Type::game_over, Type::deal_cards, Type{13}, Type{-1}}) sound.send(no_request, "1");
  sound.send(Type::send_cards, "0");
  EXPECT_EQ(json(sound.expect(Type::my_message)).at("state"), 0);

  for (const std::string& header : {std::string("\4\0\0\0", 4), std::string("\1\0\1\0", 4), std::string(4, '\xff')}) {
    const LandlordClient& broken = dial();
    broken.socket.write(header);
    EXPECT_EQ(broken.socket.read_to_end(), "");
  }
  sound.send(Type::desktop_cards);
  EXPECT_EQ(sound.expect(Type::desktop_cards), "");
}

TEST_F(LandlordDialect, WithNoSeatToGiveTheServerCloses) {
  games.erase("doudizhu");
  const LandlordClient& client = dial();
  client.send(Type::request_join);
  EXPECT_EQ(client.socket.read_to_end(), "");
}

TEST_F(LandlordDialect, SilenceIsAllowedBetweenFramesButNotInsideOne) {
  settings.link.timeout_ms = 1000;
  LandlordClient& unheard = dial();
  LandlordClient& waiting = seated("A");
  for (int timeouts = 0; timeouts < 2; ++timeouts) {
    const LandlordClient& stuck = dial();
    stuck.socket.write(frame_of({}).substr(0, 10));
    EXPECT_EQ(stuck.socket.read_to_end(), "");
  }
  EXPECT_EQ(unheard.join("B").at("id"), 2);
  waiting.expect(Type::all_players);
}

TEST_F(LandlordDialect, KeepAliveStandsInForAHeartbeat) {
  settings.link.timeout_ms = 30'000;
  seated("A");
  const auto option = [](int socket, int level, int name) {
    int value = 0;
    socklen_t size = sizeof value;
    getsockopt(socket, level, name, &value, &size);
    return value;
  };
  std::vector<std::pair<int, int>> kept_alive;
  for (const auto& entry : std::filesystem::directory_iterator("/proc/self/fd")) {
    const int socket = std::stoi(entry.path().filename());
    if (option(socket, SOL_SOCKET, SO_KEEPALIVE) == 0) continue;
    kept_alive.emplace_back(option(socket, IPPROTO_TCP, TCP_KEEPIDLE), option(socket, IPPROTO_TCP, TCP_USER_TIMEOUT));
  }
  EXPECT_THAT(kept_alive, testing::Contains(std::pair(10, 30'000)));
}

TEST_F(LandlordDialect, AfterARestartABotHasItsSeatAndTheNativePlayerGoesOn) {
  settings.rooms.bots.delay_ms = 60'000;
  Client& native = guest();
  native.call("room.create", table_without_bidding);
  native.call("room.add_bot");
  native.call("room.ready");
  LandlordClient& unity = seated("A");
  unity.send(Type::ready_begin);
  unity.skip_to(Type::current_send);
  stop();

  settings.rooms.bots.delay_ms = 0;
  Client& back = connect();
  back.resume(native);
  back.await("/seats/2/bot", "3");
  back.call("room.autoplay", R"({"on":true})");
  back.await("/result/reason", R"("played_out")");
}

TEST_F(LandlordDialect, ARestartFreesATableOfItsClientsAlone) {
  start_game();
  stop();
  eventually([&] { return room_count() == 0; });
  EXPECT_EQ(seated("A").players.size(), 1U);
}

}  // namespace
}  // namespace parlor::test::landlord_dialect_test
