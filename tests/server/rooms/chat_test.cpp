#include <gmock/gmock.h>

#include <boost/json/serialize.hpp>

#include "support/turn_games.h"

namespace parlor::test {
namespace {

using testing::ElementsAre;

using Chat = WithTurnGames<ServerTest>;
using ChatOnEachTransport = WithTurnGames<EachTransport>;
PARLOR_ON_EACH_TRANSPORT(ChatOnEachTransport);

std::string line(std::string_view text) { return serialize(Json{{"text", text}}); }

/// All that the room has passed on so far and the client has not read.
std::vector<std::string> heard_by(Client& client) {
  client.call("room.view");
  std::vector<std::string> texts;
  for (const Json& push : std::exchange(client.unread_pushes, {})) {
    if (push.at(2) == "chat") texts.push_back(text_of(push.at(3).at("text")));
  }
  return texts;
}

TEST_P(ChatOnEachTransport, ALineReachesEveryMemberAsItWasWritten) {
  auto [first, second] = pair_at(R"("game":"turns")");
  Client& onlooker = watcher();
  const std::string text = R"(<b>"炸弹"</b> \n {} %s '); -- 👨‍👩‍👧)";
  second.call("room.chat", line(text));
  const Json expected{{"player", player_of(second)}, {"name", "Player"}, {"guest", true}, {"seat", 1}, {"text", text}};
  for (Client* client : {&first, &second, &onlooker}) EXPECT_EQ(client->push("chat"), expected);
  onlooker.call("room.chat", line("well played"));
  EXPECT_EQ(first.push("chat").at("seat"), nullptr);
}

TEST_F(Chat, ALineHas1To200PrintableCharacters) {
  Client& listener = host(R"("game":"turns")");
  std::string longest;
  for (int count = 0; count < 200; ++count) longest += "棋";
  for (const std::string& text : {std::string(), std::string("  "), longest + "x", std::string("two\nlines"),
                                  std::string("a\0b", 3), std::string("\x1b[2J")}) {
    EXPECT_EQ(watcher().refusal("room.chat", line(text)), "bad_argument") << text;
  }
  EXPECT_EQ(watcher().refusal("room.chat", R"({"text":"a\u202eb"})"), "bad_argument");
  EXPECT_EQ(watcher().refusal("room.chat", R"({"text":5})"), "bad_argument");
  EXPECT_EQ(guest().refusal("room.chat", line("anyone?")), "not_in_room");
  watcher().call("room.chat", line(longest));
  EXPECT_THAT(heard_by(listener), ElementsAre(longest));
}

TEST_F(Chat, AFloodIsThrottledAndCostsOthersNothing) {
  auto [talker, listener] = pair_at(R"("game":"turns")");
  const auto began = std::chrono::steady_clock::now();
  std::size_t accepted = 0;
  std::string refusal;
  while ((refusal = talker.refusal("room.chat", line("hurry"))).empty()) ASSERT_LT(++accepted, 100);
  const auto seconds = std::chrono::ceil<std::chrono::seconds>(std::chrono::steady_clock::now() - began).count();
  EXPECT_EQ(refusal, "throttled");
  EXPECT_GE(accepted, 5);
  EXPECT_LE(accepted, 5 + seconds);
  EXPECT_EQ(heard_by(listener).size(), accepted);
  EXPECT_EQ(listener.refusal("room.chat", line("calm down")), "");
  EXPECT_EQ(talker.refusal("room.act", a_move), "");
  eventually([&talker] { return talker.refusal("room.chat", line("sorry")).empty(); });
}

TEST_F(Chat, MutingSilencesOnePlayerForOneListenerAndSurvivesARestart) {
  auto [first, second] = pair_at(R"("game":"turns")");
  const std::string bore = player_of(second);
  EXPECT_EQ(first.refusal("room.mute", naming(guest())), "no_such_player");
  for (int times = 0; times < 2; ++times)
    EXPECT_EQ(first.call("room.mute", naming(second)).at("muted"), boost::json::array{bore});
  stop();

  Client& listener = resumed(first);
  Client& talker = resumed(second);
  Client& onlooker = watcher();
  talker.call("room.chat", line("one"));
  onlooker.call("room.chat", line("two"));
  EXPECT_EQ(listener.call("room.mute").at("muted"), boost::json::array{bore});
  EXPECT_EQ(listener.call("room.mute", fmt::format(R"({{"player":"{}","muted":false}})", bore)).at("muted"),
            json("[]"));
  talker.call("room.chat", line("three"));
  EXPECT_THAT(heard_by(listener), ElementsAre("two", "three"));
  EXPECT_THAT(heard_by(onlooker), ElementsAre("one", "two", "three"));
}

TEST_F(Chat, LeavingAndComingBackDoesNotEndAMute) {
  Client& listener = host(R"("game":"turns")");
  Client& talker = player();
  listener.call("room.mute", naming(talker));
  talker.call("room.leave");
  talker.call("room.join", R"({"room":"r"})");
  talker.call("room.chat", line("me again"));
  EXPECT_THAT(heard_by(listener), ElementsAre());
}

TEST_F(Chat, WatchersCannotTalkToThePlayersOfARunningGameWithSecrets) {
  Client& first = host(R"("game":"covered")");
  Client& second = player();
  Client& spy = watcher();
  Client& onlooker = watcher();
  spy.call("room.chat", line("before"));
  for (Client* client : {&first, &second}) client->call("room.ready");
  spy.call("room.chat", line("during"));
  second.call("room.chat", line("a player"));
  first.call("room.act", finish("[0]"));
  spy.call("room.chat", line("after"));
  EXPECT_THAT(heard_by(first), ElementsAre("before", "a player", "after"));
  EXPECT_THAT(heard_by(onlooker), ElementsAre("before", "during", "a player", "after"));
}

}  // namespace
}  // namespace parlor::test
