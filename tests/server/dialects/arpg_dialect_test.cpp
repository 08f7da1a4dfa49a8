#include <gmock/gmock.h>

#include <boost/endian/arithmetic.hpp>
#include <boost/endian/conversion.hpp>

#include "base/text.h"
#include "games/arpg/arpg.h"
#include "parlor/rules_of.h"
#include "support/arpg_tables.h"
#include "support/server_fixture.h"

namespace parlor::test::arpg_dialect_test {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

std::string repeated(std::string_view text, int times) {
  std::string all;
  while (times-- > 0) all += text;
  return all;
}

/// Frames as the stock client writes and needs them, with the numbers of the docs.
class ArpgClient {
 public:
  explicit ArpgClient(std::uint16_t port) : socket(port) {}

  void send(int module, int type, const std::string& text) const {
    const std::array<boost::endian::little_int32_t, 3> numbers{13 + static_cast<int>(text.size()), module, type};
    std::string frame(reinterpret_cast<const char*>(numbers.data()), sizeof numbers);
    std::size_t count = text.size();
    for (; count >= 0x80; count >>= 7) frame += static_cast<char>(count | 0x80);
    socket.write(frame + static_cast<char>(count) + text);
  }

  /// The oldest unread text with these codes.
  std::string take(int module, int type) {
    std::deque<std::string>& texts = unread_[{module, type}];
    while (texts.empty()) read();
    const std::string text = texts.front();
    texts.pop_front();
    return text;
  }

  void await(int module, int type, const testing::Matcher<std::string>& wanted) {
    while (!wanted.Matches(take(module, type))) {
    }
  }

  /// "ok", or the refusal's code.
  std::string ask(int module, int type, const std::string& text = "") {
    send(module, type, text);
    const std::string answer = take(module, type);
    return answer.substr(0, answer.find('\n'));
  }

  std::deque<std::string> list(int module, int type) {
    EXPECT_EQ(ask(module, type), "ok");
    return std::exchange(unread_[{module, type + 100}], {});
  }

  Socket socket;

 private:
  void read() {
    const std::string head = socket.read(13);
    const auto number = [&](std::size_t at) { return boost::endian::load_little_s32(&bytes_of(head)[at]); };
    const int count = bytes_of(head).back();
    if (count > 127 || number(0) != 13 + count) throw std::runtime_error("the stock client has lost its place");
    const std::string text = socket.read(count);
    EXPECT_TRUE(is_utf8(text));
    unread_[{number(4), number(8)}].push_back(text);
  }

  std::map<std::pair<int, int>, std::deque<std::string>> unread_;
};

class ArpgDialect : public ServerTest {
 protected:
  ArpgDialect() {
    settings.dialects = {"arpg"};
    const File monsters{"monsters.csv",
                        "id,name,mark,life,damage,cooldown,speed,notice,respawn,experience,gold,drop,drop_percent\n"
                        "post,Post,p,8,0,1000,0,0,1000,15,50,jelly,100\n"};
    games.insert_or_assign("arpg", rules_of<arpg::Arpg>(arpg_files({{"map.txt", row + "\n" + row}, monsters})));
  }

  ArpgClient& dial() { return clients_.emplace_back(ports().at("arpg")); }

  ArpgClient& hero(const std::string& name) {
    ArpgClient& client = dial();
    EXPECT_EQ(client.ask(1, 1, "ada\nopen, sesame"), "ok");
    EXPECT_EQ(client.ask(1, 4, name), "ok");
    EXPECT_EQ(client.ask(1, 5, name), "ok");
    return client;
  }

  Client& native_login() {
    Client& client = connect();
    client.hello();
    client.call("auth.login", R"({"name":"ada","password":"open, sesame"})");
    return client;
  }

  const std::string row = "@...p#" + std::string(144, '.');

 private:
  std::list<ArpgClient> clients_;
};

TEST_F(ArpgDialect, GreetsUnpromptedAndOutlivesWhatItDoesNotKnow) {
  ArpgClient& client = dial();
  for (int count = 0; count < 3; ++count) EXPECT_EQ(client.take(20, 15), "你好，客户端");
  client.send(19, 89, "你好，服务器");
  client.send(-1, 7, repeated("汉", 100));
  EXPECT_EQ(client.ask(1, 4, "Ada"), "unauthenticated");
  EXPECT_EQ(client.ask(1, 1, "ada\nshort"), "weak_password");
  EXPECT_EQ(client.ask(1, 2, "ada"), "bad_credentials");
  EXPECT_EQ(client.ask(1, 1, "\xff\nopen sesame"), "bad_argument");
  EXPECT_EQ(client.ask(3, 4), "not_in_room");
  EXPECT_EQ(client.ask(2, 1, "50\n50"), "not_in_room");
  client.socket.write(std::string(13, '\0'));
  EXPECT_THAT(client.take(1, 202), StartsWith("malformed\n"));
  EXPECT_EQ(client.socket.read_to_end(), "");
}

TEST_F(ArpgDialect, PlaysInTheSameWorldAsANativeClient) {
  ArpgClient& ada = hero("艾达");
  EXPECT_EQ(ada.take(2, 201), "0\n100\n50\n1\n0\n10");
  Client& lin = guest();
  lin.call("character.create", R"({"game":"arpg","name":"Lin, 7"})");
  lin.call("world.enter", R"({"game":"arpg","character":"Lin, 7"})");
  ada.await(2, 202, "1\n50\n150\n100\n100\n1\nhero\nLin, 7");
  EXPECT_EQ(ada.take(2, 208), "1");  // and not first for the hero of Ada's account

  EXPECT_EQ(ada.ask(2, 2, "slash\n10000"), "out_of_range");
  EXPECT_EQ(ada.ask(2, 1, "650\n50"), "blocked");
  EXPECT_EQ(ada.ask(2, 1, "300\n50"), "ok");
  ada.await(2, 203, "0\n300\n50\n100\n100\n1");
  EXPECT_EQ(ada.ask(2, 2, "slash"), "ok");
  EXPECT_EQ(ada.take(2, 206), "post\n15\n50\njelly");
  EXPECT_EQ(ada.take(2, 205), "0\n10000\nslash");
  EXPECT_EQ(ada.take(2, 204), "10000");
  while (lin.entities.contains(10000) || !lin.entities.contains(0)) lin.next();
  EXPECT_EQ(json_of(lin.entities[0].node()).at(2), json("[300,50]"));

  for (const char* count : {"", "one", "1.5", "99999999999"})
    EXPECT_EQ(ada.ask(3, 2, std::string("iron_sword\n") + count), "bad_argument") << count;
  EXPECT_EQ(ada.ask(3, 2, "iron_sword\n-1"), "bad_count");
  EXPECT_EQ(ada.ask(3, 2, "iron_sword\n1"), "ok");
  EXPECT_EQ(ada.ask(3, 5, "iron_sword"), "ok");
  EXPECT_EQ(ada.ask(3, 3, "wooden_sword\n1"), "ok");
  EXPECT_THAT(ada.list(3, 4), ElementsAre("jelly\n1\n0", "iron_sword\n1\n1"));
  ada.await(2, 201, "0\n100\n50\n1\n15\n25");

  const std::string line = "a" + repeated("汉", 60);
  EXPECT_EQ(ada.ask(2, 3, line), "ok");
  EXPECT_EQ(text_of(lin.push("chat").at("text")), line);
  EXPECT_EQ(ada.take(2, 207), "0\n1\na" + repeated("汉", 39));
  EXPECT_EQ(ada.take(2, 207), "0\n0\n" + repeated("汉", 21));
  lin.call("room.chat", R"({"text":"hi"})");
  EXPECT_EQ(ada.take(2, 207), "1\n0\nhi");
  lin.call("room.leave");
  EXPECT_EQ(ada.take(2, 204), "1");

  EXPECT_EQ(ada.ask(1, 6), "ok");
  EXPECT_EQ(ada.take(1, 201), "left");
}

TEST_F(ArpgDialect, ListsComeInPagesAndALongNameLosesOnlyItsEnd) {
  ArpgClient& ada = hero(repeated("😀", 32));
  EXPECT_EQ(ada.take(2, 202), "0\n50\n50\n100\n100\n1\nhero\n" + repeated("😀", 26));
  EXPECT_EQ(ada.ask(1, 4, "Second"), "ok");
  EXPECT_THAT(ada.list(1, 3), ElementsAre("1\n" + repeated("😀", 31), "1\nSecond"));
  EXPECT_THAT(ada.list(2, 4), ElementsAre("0\n0\n" + row.substr(0, 100), "100\n0\n" + row.substr(100),
                                          StartsWith("0\n1\n"), StartsWith("100\n1\n")));
  EXPECT_EQ(ada.list(2, 5).at(1), "bolt\nprojectile\n10\n800\n0\n6\n20\nFire bolt");
  EXPECT_EQ(ada.list(3, 1).at(1), "iron_sword\nweapon\n8\n40\n20\n1\nIron sword");
}

TEST_F(ArpgDialect, AHeroPassesBetweenLoginsAndOutlivesACrash) {
  ArpgClient& first = hero("Ada");
  EXPECT_EQ(first.ask(3, 3, "wooden_sword\n1"), "ok");
  Client& browser = native_login();
  // The first link holds no seat, so its hero may have left before the login could take it over.
  eventually(
      [&] { return browser.refusal("world.enter", R"({"game":"arpg","character":"Ada"})") != "character_busy"; });
  EXPECT_EQ(browser.call("room.view").at_pointer("/view/gold"), 15);
  EXPECT_THAT(first.take(1, 202), StartsWith("replaced\n"));

  ArpgClient& second = dial();
  EXPECT_EQ(second.ask(1, 2, "ada\nopen, sesame"), "ok");
  EXPECT_EQ(second.take(2, 201), "0\n100\n50\n1\n0\n15");
  EXPECT_EQ(second.ask(3, 2, "wooden_sword\n1"), "ok");

  crash();
  ArpgClient& third = dial();
  EXPECT_EQ(third.ask(1, 2, "ada\nopen, sesame"), "ok");
  EXPECT_EQ(third.ask(1, 5, "Ada"), "ok");
  EXPECT_EQ(third.take(2, 201), "0\n100\n50\n1\n0\n5");
}

TEST_F(ArpgDialect, ALoginLeavesASeatInAnotherGameAlone) {
  EXPECT_EQ(hero("Ada").ask(1, 6), "ok");
  native_login().call("room.create", R"({"game":"gomoku"})");
  ArpgClient& ada = dial();
  EXPECT_EQ(ada.ask(1, 2, "ada\nopen, sesame"), "ok");
  EXPECT_EQ(ada.ask(1, 5, "Ada"), "ok");
}

}  // namespace
}  // namespace parlor::test::arpg_dialect_test
