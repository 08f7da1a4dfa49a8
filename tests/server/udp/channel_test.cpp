#include <gmock/gmock.h>

#include "base/json.h"
#include "server/udp/raw_channel.h"

namespace parlor::test::channel_test {
namespace {

constexpr std::string_view unreliable_seven = R"([2,"room.send_unreliable",{"data":7,"seat":0}])";

class UdpChannel : public UdpServerTest {
 protected:
  /// Alone in a relay room, so that what it sends comes back.
  Client& relay_player() {
    Client& client = udp_guest();
    client.call("room.create", R"({"game":"relay"})");
    return client;
  }

  int metric(std::string_view name) {
    const Socket admin(ports().at("admin"));
    admin.write("GET /metrics HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n");
    const std::string text = admin.read_to_end();
    return std::stoi(text.substr(text.find(fmt::format("\n{} ", name)) + name.size() + 2));
  }
  int dropped(std::string_view reason) {
    return metric(fmt::format(R"(parlor_udp_dropped_total{{reason="{}"}})", reason));
  }
};

TEST_F(UdpChannel, OnlyATcpLinkWithCompactPatchesIsOfferedOne) {
  EXPECT_EQ(connect().hello(udp_hello).at("udp"), true);
  EXPECT_EQ(connect().hello(R"({"protocol":1,"udp":true})").at("udp"), false);
  EXPECT_EQ(connect().hello(R"({"protocol":1,"patches":"compact"})").at("udp"), false);
  for (const Transport other : {Transport::tcp_json, Transport::ws_msgpack, Transport::ws_json}) {
    Client client(ports(), other);
    EXPECT_EQ(client.hello(udp_hello).at("udp"), false);
    client.send("[4]");
    EXPECT_EQ(client.bye(), "malformed");
  }
  EXPECT_EQ(metric("parlor_udp_channels"), 0);
}

TEST_F(UdpChannel, ASettingTurnsItOff) {
  settings.udp_enabled = false;
  EXPECT_EQ(connect().hello(udp_hello).at("udp"), false);
  EXPECT_FALSE(ports().contains("udp"));
}

TEST_F(UdpChannel, ALinkOpensOnlyOne) {
  Client& client = udp_guest();
  const RawChannel channel(client);
  client.send("[4]");
  EXPECT_EQ(client.bye(), "malformed");
  eventually([&] { return metric("parlor_udp_channels") == 0; });
}

TEST_F(UdpChannel, ClientsAreToldThePublicAddress) {
  settings.udp_address = "[2001:db8::1]:9000";
  const RawChannel channel(udp_guest());
  EXPECT_EQ(channel.offer.at("host"), "2001:db8::1");
  EXPECT_EQ(channel.offer.at("port"), 9000);
}

TEST_F(UdpChannel, ClientsAreToldAPortOnlyIfItIsNotThatOfTheirLink) {
  const std::uint16_t port = udp_port();
  EXPECT_EQ(RawChannel(udp_guest()).offer.as_object().contains("port"), port != ports().at("tcp"));
  stop();
  settings.any_ports = false;
  for (auto& [name, any] : settings.ports) any = 0;
  settings.ports["udp"] = port;
  RawChannel channel(udp_guest());
  EXPECT_EQ(channel.offer.as_object().contains("port"), port != ports().at("tcp"));
  UdpSocket socket(port);
  channel.prove(socket);
}

TEST_F(UdpChannel, IfItsPortIsTakenTheServerStartsWithoutIt) {
  const std::uint16_t port = ports().at("tcp");
  stop();
  const auto squatter = platform::DatagramSocket::open("127.0.0.1", port, 2);
  settings.any_ports = false;
  for (auto& [name, any] : settings.ports) any = 0;
  settings.ports["tcp"] = port;
  EXPECT_EQ(connect().hello(udp_hello).at("udp"), false);
}

TEST_F(UdpChannel, ItWorksOnEveryLoopOverBothFamiliesAndAnswersFromTheAddressThatWasAsked) {
  settings.bind = "::";
  std::set<char> loops;
  for (int players = 0; players < 3; ++players) {
    RawChannel channel(relay_player());
    loops.insert(data_of(channel.offer.at("id")).node().bytes().front());
    for (const char* host : {"127.0.0.1", "127.0.0.2", "::1"}) {
      UdpSocket socket(udp_port(), host);
      const Json relay = channel.await(socket, 6, unreliable_seven);
      EXPECT_EQ(relay, json(R"([6,1,"relay",[0,7]])"));
    }
  }
  EXPECT_THAT(loops, testing::ElementsAre(0, 1, 2));
}

TEST_F(UdpChannel, BadDatagramsAreCountedAndGetNoReply) {
  Client& client = relay_player();
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  const std::string used = channel.datagram(R"([2,"room.send",1])");
  socket.send(used);
  EXPECT_EQ(client.push("relay"), json("[0,1]"));

  const std::string fresh = channel.datagram(R"([2,"room.send",2])");
  const auto with_flipped_bit = [&](std::size_t index) {
    std::string changed = fresh;
    changed[index] ^= 0x40;
    return changed;
  };
  UdpSocket stranger(udp_port());
  for (const std::string& bad : {std::string(), fresh.substr(0, 31), channel.seal(std::string(1169, 'x')),
                                 std::string(9000, 'x'), used, with_flipped_bit(0), with_flipped_bit(7),
                                 with_flipped_bit(15), with_flipped_bit(16), fresh.substr(0, fresh.size() - 1)}) {
    stranger.send(bad);
  }
  eventually([&] {
    return dropped("wrong_size") == 4 && dropped("replayed") == 1 && dropped("unknown_channel") == 2 &&
           dropped("forged") == 3;
  });

  // A forgery with a high number must not have moved the window past the real datagram.
  socket.send(fresh);
  EXPECT_EQ(client.push("relay"), json("[0,2]"));
  EXPECT_EQ(stranger.receive(0), std::nullopt);
}

TEST_F(UdpChannel, AnAddressThatHasNotAnsweredGetsOnlyChallengesAndNoMoreBytesThanItSent) {
  RawChannel channel(relay_player());
  UdpSocket home(udp_port());
  channel.prove(home);

  UdpSocket victim(udp_port());
  Json challenge;
  for (int challenges = 0; challenges < 10;) {
    victim.send(channel.datagram());
    while (const std::optional<std::string> answer = victim.receive(5)) {
      challenge = channel.open(*answer);
      ASSERT_EQ(challenge.at(0), 1);
      ++challenges;
    }
    ASSERT_LE(victim.received_bytes, victim.sent_bytes);
  }
  // Neither a guess from that address nor the right token from another proves it.
  victim.send(channel.seal(from_json(R"([1,{"$bin":"AAAAAAAAAAA="}])").encoded()));
  home.send(channel.seal(data_of(challenge).encoded()));
  channel.await(home, 6, unreliable_seven);
  while (const std::optional<std::string> answer = victim.receive(0)) EXPECT_EQ(channel.open(*answer).at(0), 1);
}

TEST_F(UdpChannel, AResumeEndsTheOldChannelAndGivesNewKeys) {
  Client& first = relay_player();
  RawChannel old(first);
  Client& second = connect();
  second.hello(fmt::format(R"({{"protocol":1,"patches":"compact","udp":true,"resume":"{}"}})", first.token));
  EXPECT_EQ(first.bye(), "replaced");
  RawChannel channel(second);
  for (const char* key : {"id", "client_key", "server_key"}) EXPECT_NE(channel.offer.at(key), old.offer.at(key));

  UdpSocket socket(udp_port());
  socket.send(old.datagram(unreliable_seven));
  eventually([&] { return dropped("unknown_channel") == 1; });
  channel.await(socket, 6, unreliable_seven);
}

TEST_F(UdpChannel, RepeatedNotifiesRunOnceAndInOrderWhicheverWayTheyCome) {
  Client& client = relay_player();
  RawChannel channel(client);
  UdpSocket socket(udp_port());
  const auto expect_next = [&](int number) { EXPECT_EQ(client.push("relay").at(1), number); };

  channel.exchange(socket, R"([5,"room.send",3,[3]],[5,"room.send",1,[1,2]],[5,"room.send",1,[1,2]])");
  expect_next(1);
  expect_next(2);
  client.send(R"([5,"room.send",2,[2,3,4]])");
  expect_next(3);
  expect_next(4);
  eventually([&] {
    channel.exchange(socket, R"([5,"room.send",4,[4,5]])");
    return channel.taken_by_server == 5;
  });
  client.send(R"([2,"room.send",6])");
  expect_next(5);
  expect_next(6);
}

TEST_F(UdpChannel, ABadValueInADatagramIsRefusedAlone) {
  Client& client = relay_player();
  RawChannel channel(client);
  std::string payload;
  Writer out(payload);
  out.list(5).integer(0).integer(0).integer(0).integer(0);
  out.list(4).integer(5).text("room.send").integer(1).list(2).text("\xff").integer(2);
  UdpSocket(udp_port()).send(channel.seal(payload));
  EXPECT_EQ(client.push("error").at("code"), "bad_argument");
  EXPECT_EQ(client.push("relay"), json("[0,2]"));
}

TEST_F(UdpChannel, AMalformedPayloadEndsItsLinkWithTheCause) {
  for (const char* payload : {"7", "[]", "[2,0,1,1]", "[0,5,5,0]", "[0,0,0,9]", "[0,0,0,0,[4]]",
                              R"([0,0,0,0,[1,1,"room.leave",{}]])", R"([0,0,0,0,[5,"room.send",1,1]])"}) {
    Client& client = udp_guest();
    UdpSocket(udp_port()).send(RawChannel(client).seal(from_json(payload).encoded()));
    EXPECT_EQ(client.bye(), "malformed") << payload;
  }
}

TEST_F(UdpChannel, UnreliableDataReachesThoseWithoutAChannelOnTheirLink) {
  Client& sender = udp_guest();
  Client& receiver = guest();
  sender.call("room.create", R"({"game":"relay","room":"r"})");
  receiver.call("room.join", R"({"room":"r"})");
  RawChannel channel(sender);
  UdpSocket(udp_port()).send(channel.datagram(R"([2,"room.send_unreliable",{"data":"hi"}])"));
  EXPECT_EQ(receiver.push("relay"), json(R"([0,"hi"])"));
  receiver.send(R"([2,"room.send_unreliable",{"data":"ho"}])");
  EXPECT_EQ(sender.push("relay"), json(R"([1,"ho"])"));
}

TEST_F(UdpChannel, RelaysOfOneMomentShareADatagram) {
  settings.threads = 1;
  RawChannel channel(relay_player());
  UdpSocket socket(udp_port());
  const std::string three = fmt::format("{0},{0},{0}", unreliable_seven);
  std::size_t relays = 0;
  eventually([&] {
    channel.prove(socket);
    socket.send(channel.datagram(three));
    while (const std::optional<std::string> answer = socket.receive(50))
      relays = std::max(relays, channel.open(*answer).as_array().size() - 4);
    return relays > 0;
  });
  EXPECT_EQ(relays, 3U);
}

TEST_F(UdpChannel, AcknowledgementsCountAsRequests) {
  settings.unthrottled.clear();
  settings.link.requests_per_second = 10;
  RawChannel channel(relay_player());
  UdpSocket socket(udp_port());
  channel.prove(socket);
  eventually([&] {
    channel.exchange(socket, "[6,0,0],[6,0,0],[6,0,0]");
    return dropped("throttled") > 0;
  });
}

TEST_F(UdpChannel, DatagramsCountAgainstTheLimitsOfTheirLink) {
  settings.unthrottled.clear();
  settings.link.requests_per_second = 10;
  RawChannel channel(relay_player());
  UdpSocket socket(udp_port());
  for (int sent = 0; sent < 100; ++sent) socket.send(channel.datagram(unreliable_seven));
  eventually([&] { return dropped("throttled") + metric("parlor_udp_received_total") == 100; });
  EXPECT_GT(dropped("throttled"), 0);
}

}  // namespace
}  // namespace parlor::test::channel_test
