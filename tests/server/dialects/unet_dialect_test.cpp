#include "cli/settings_parser.h"
#include "frontends/dialects/unet/frames.h"
#include "support/server_fixture.h"

namespace parlor::test::unet_dialect_test {
namespace {

using namespace dialects::unet;

constexpr Id echoed = 500;

class UnetClient {
 public:
  explicit UnetClient(std::uint16_t port) : socket(port) {}

  void send(const Message& message) const { socket.write(encode_frame(message)); }

  Message next() const {
    std::string frame = socket.read(4);
    while (!frame_size(frame)) frame += socket.read(1);
    return decode_frame(frame);
  }

  /// Its earlier frames have been handled, and nothing else has come.
  void expect_nothing() const {
    send({echoed});
    EXPECT_EQ(next(), Message{echoed});
  }

  Socket socket;
};

class UnetDialect : public ServerTest {
 protected:
  UnetDialect() {
    cli::set_setting(settings, "unet.timeout_ms=600000");
    cli::set_setting(settings, "unet.ids.500=echo");
  }

  UnetClient& dial() { return dialled_.emplace_back(ports().at("unet")); }

  UnetClient& member() {
    UnetClient& client = dial();
    client.expect_nothing();
    return client;
  }

  Client& native_member() {
    Client& client = guest();
    client.call("room.join", R"({"room":"unet"})");
    return client;
  }

 private:
  std::list<UnetClient> dialled_;
};

TEST_F(UnetDialect, AStringMsgReachesEveryOtherMember) {
  UnetClient& sender = member();
  Client& native = native_member();
  UnetClient& silent = dial();
  native.await("/seats/2/online", "true");

  const Message message{1, R"({"str":"\u4f60好", "f":1E-07})"};
  sender.send(message);
  EXPECT_EQ(silent.next(), message);
  EXPECT_EQ(native.push("relay"), (Json{0, {{"id", 1}, {"json", message.body}, {"str", "你好"}}}));
  sender.expect_nothing();

  for (const char* data : {"7", R"({"str":1})", R"({"json":"{"})", R"({"id":2,"json":"{}"})", R"({"str":"a\"b"})"}) {
    native.send(fmt::format(R"([2,"room.send_others",{}])", data));
  }
  EXPECT_EQ(sender.next(), (Message{1, R"({"str":"a\"b"})"}));
}

TEST_F(UnetDialect, EachIdIsIgnoredEchoedOrRelayedAsSet) {
  for (const char* wrong : {"unet.ids.65536=echo", "unet.ids.x=echo", "unet.ids.=echo", "unet.ids.9=shout"}) {
    EXPECT_THROW(cli::set_setting(settings, wrong), host::SetupError) << wrong;
  }
  cli::set_setting(settings, "unet.string_id=7");
  cli::set_setting(settings, "UNET.IDS.65535=Relay");
  UnetClient& sender = member();
  UnetClient& other = member();
  for (const Message& message : {Message{0}, {1, "{}"}, {echoed, "{"}, {7, "\"\xff\""}, {7, "{}"}, {65535}}) {
    sender.send(message);
  }
  sender.expect_nothing();
  EXPECT_EQ(other.next(), (Message{7, "{}"}));
  EXPECT_EQ(other.next(), Message{65535});
}

TEST_F(UnetDialect, ManyWhoComeAtOnceShareOneRoom) {
  std::vector<UnetClient*> clients(12);
  for (UnetClient*& client : clients) client = &dial();
  for (UnetClient* client : clients) client->expect_nothing();
  native_member().await("/seats/12/online", "true");
}

TEST_F(UnetDialect, AnyWholeFrameIsASignOfLifeAndAPartOfOneIsNot) {
  EXPECT_EQ(host::Settings().unet.timeout_ms, 3000);
  cli::set_setting(settings, "unet.timeout_ms=1000");
  cli::set_setting(settings, "unet.hello_ms=50");
  UnetClient& newcomer = dial();
  UnetClient& client = dial();
  for (int beat = 0; beat < 25; ++beat) {
    client.send({99, "not JSON"});
    EXPECT_EQ(client.next(), (Message{1, R"({"str":"hello"})"}));
  }
  client.socket.write(encode_frame({1, std::string(5000, ' ')}).substr(0, 6));
  const auto trickle = [&] {
    for (int beat = 0; beat < 100; ++beat) {
      client.socket.write(" ");
      client.next();
    }
  };
  EXPECT_THROW(trickle(), Closed);

  newcomer.send({echoed});
  while (newcomer.next().id != echoed) continue;
}

TEST_F(UnetDialect, ABadLengthClosesOnlyItsOwnLink) {
  UnetClient& other = member();
  UnetClient& broken = member();
  broken.socket.write("\xff\xff\xff\xff");
  EXPECT_EQ(broken.socket.read_to_end(), "");
  other.expect_nothing();
}

TEST_F(UnetDialect, ItsRoomIsARelayRoomWithNoOwnerWhoeverMakesIt) {
  cli::set_setting(settings, "unet.room=hall");
  Client& squatter = guest();
  EXPECT_EQ(squatter.refusal("room.create", R"({"game":"gomoku","room":"hall"})"), "room_exists");
  squatter.call("room.create", R"({"game":"relay","room":"hall","options":{"seats":1}})");
  EXPECT_EQ(squatter.view().at("owner"), nullptr);
  EXPECT_EQ(dial().socket.read_to_end(), "");
}

}  // namespace
}  // namespace parlor::test::unet_dialect_test
