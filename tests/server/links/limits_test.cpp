#include <gmock/gmock.h>

#include "support/server_fixture.h"

namespace parlor::test {
namespace {

constexpr std::string_view first_hello = R"([0,{"protocol":1}])";

class AddressLimits : public EachTransport {
 protected:
  AddressLimits() { settings.unthrottled.clear(); }

  std::string bye_to_newcomer() {
    Client& newcomer = connect();
    newcomer.send(first_hello);
    return newcomer.bye();
  }
};
INSTANTIATE_TEST_SUITE_P(, AddressLimits, testing::Values(Transport::tcp_json, Transport::ws_msgpack), transport_name);

TEST_P(AddressLimits, TheDefaultsAdmitAClassroom) {
  for (int pupil = 0; pupil < 60; ++pupil) {
    for (int file = 0; file < 4; ++file) {
      const Socket page(ports().at("http"));
      page.write("HEAD / HTTP/1.1\r\n\r\n");
      ASSERT_THAT(page.read_to_end(), testing::StartsWith("HTTP/1.1 200"));
    }
    guest().call("room.create", R"({"game":"gomoku"})");
    Client& second_tab = guest();
    second_tab.call("auth.register", fmt::format(R"({{"name":"pupil {}","password":"long enough"}})", pupil));
    second_tab.call("room.join_or_create", R"({"game":"gomoku"})");
  }
}

TEST_P(AddressLimits, PastItsConnectionsAnAddressIsRefusedButMayResume) {
  settings.limiter.max_connections = 2;
  auto [first, second] = start_match("gomoku");
  EXPECT_EQ(bye_to_newcomer(), "too_many_connections");
  Client& back = connect();
  EXPECT_EQ(back.resume(first).at("resumed"), true);
  EXPECT_EQ(back.refusal("room.act", place(7, 7)), "");
}

TEST_P(AddressLimits, AClosedLinkMakesRoomForAnother) {
  settings.limiter.max_connections = 1;
  guest().socket().close();
  eventually([&] {
    try {
      Client& next = connect();
      next.send(first_hello);
      const bool welcomed = next.next().at(0) == 0;
      next.socket().close();
      return welcomed;
    } catch (const std::runtime_error&) {
      return false;
    }
  });
}

TEST_P(AddressLimits, AnHttpProxyIsCountedWhereItNamesNoClient) {
  settings.limiter = {.http_proxies = {"127.0.0.1"}, .max_connections = 1};
  guest();
  EXPECT_EQ(bye_to_newcomer(), "too_many_connections");
}

TEST_P(AddressLimits, PastItsRateAnAddressIsRefusedAndThenShutOut) {
  settings.limiter.connections_per_minute = 1;
  Client& first = guest();
  EXPECT_EQ(bye_to_newcomer(), "too_many_connections");
  EXPECT_EQ(Socket(ports().at("tcp")).read_to_end(), "");
  EXPECT_EQ(first.refusal("room.list"), "");
}

TEST_P(AddressLimits, GuestsRoomsAndLoginsAreCounted) {
  settings.quotas = {.guests = 1, .logins = 2, .rooms = 1};
  Client& first = guest();
  Client& second = connect();
  second.hello();
  EXPECT_EQ(second.refusal("auth.guest"), "throttled");
  EXPECT_EQ(first.refusal("auth.guest", R"({"name":"Renamed"})"), "");

  first.call("room.create", R"({"game":"gomoku"})");
  first.call("room.leave");
  for (const char* route : {"room.create", "room.join_or_create", "queue.join"})
    EXPECT_EQ(first.refusal(route, R"({"game":"gomoku"})"), "throttled") << route;

  constexpr std::string_view credentials = R"({"name":"Ann","password":"long enough"})";
  second.call("auth.register", credentials);
  second.call("auth.login", credentials);
  EXPECT_EQ(second.refusal("auth.login", credentials), "throttled");
  EXPECT_EQ(second.refusal("auth.token", R"({"token":"any"})"), "throttled");
}

TEST_P(AddressLimits, CallsPastTheRateWaitAndAreAllAnswered) {
  settings.link.requests_per_second = 20;
  Client& client = guest();
  const auto start = std::chrono::steady_clock::now();
  for (int call = 0; call < 100; ++call) client.send_call("room.list");
  EXPECT_EQ(client.reply_to(client.last_call).at(3), nullptr);
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(900));  // 4 s of the 5 come as a burst
}

TEST_P(AddressLimits, PingsCountAsRequests) {
  settings.link.requests_per_second = 20;
  Client& client = guest();
  const auto start = std::chrono::steady_clock::now();
  for (int ping = 0; ping < 100; ++ping) client.send("[3,0,0]");
  client.call("room.list");
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(900));
}

class Limits : public ServerTest {
 protected:
  /// Sends a byte at each poll, until the server has had enough.
  static void trickle(const Socket& socket, std::string_view start, std::string_view drip) {
    socket.write(start);
    eventually([&] {
      try {
        socket.write(drip);
        return false;
      } catch (const std::runtime_error&) {
        return true;
      }
    });
  }
};

TEST_F(Limits, EveryFrontendCountsAnAddresssConnections) {
  settings.unthrottled.clear();
  settings.limiter.max_connections = 5;
  for (int link = 0; link < 5; ++link) guest();
  for (const char* dialect : {"gomoku", "landlord", "jungle", "unet"})
    EXPECT_EQ(Socket(ports().at(dialect)).read_to_end(), "") << dialect;
  EXPECT_THAT(Socket(ports().at("arpg")).read_to_end(), testing::HasSubstr("too_many_connections"));
}

TEST_F(Limits, OnlyTheDialectsThatMayStaySilentHaveNoDeadlineForAHello) {
  settings.link.timeout_ms = 300;
  std::list<Socket> silent;
  for (const char* dialect : {"landlord", "jungle", "arpg"}) silent.emplace_back(ports().at(dialect));
  constexpr std::size_t arpg_greeting_bytes = 93;
  silent.back().read(arpg_greeting_bytes);
  for (const char* door : {"http", "admin", "gomoku", "unet"}) EXPECT_EQ(Socket(ports().at(door)).read_to_end(), "");
  EXPECT_EQ(connect().bye(), "timeout");
  for (const Socket& socket : silent) EXPECT_FALSE(socket.readable());
}

TEST_F(Limits, ADialectsFirstFrameHasAsLongAsItsOthers) {
  settings.link.hello_timeout_ms = 100;
  const Socket gomoku(ports().at("gomoku"));
  const Socket unet(ports().at("unet"));
  for (int deadline = 0; deadline < 2; ++deadline) EXPECT_EQ(connect().bye(), "timeout");
  EXPECT_FALSE(gomoku.readable() || unet.readable());
}

TEST_F(Limits, BeingSlowedDoesNotPutOffTheHello) {
  settings.unthrottled.clear();
  settings.link.hello_timeout_ms = 500;
  settings.link.input_bytes_per_second = 2000;
  transport = Transport::ws_json;
  Client& client = connect();
  client.socket().write(websocket_frame(0x01, std::string(8000, ' ')));
  eventually([&] {
    client.socket().write(websocket_frame(0x00, std::string(100, ' ')));
    return client.socket().readable();
  });
  EXPECT_EQ(client.bye(), "timeout");
}

TEST_F(Limits, AnHttpHeaderIsCountedOverAllItsPieces) {
  const Socket socket(ports().at("http"));
  socket.write("GET / HTTP/1.1\r\na");
  for (int piece = 0; piece < 4; ++piece) {
    socket.write(": " + std::string(10'000, 'x') + "\r\na");
    guest();  // takes the server a few turns
  }
  socket.write(":\r\n\r\n");
  EXPECT_THAT(socket.read_to_end(), testing::StartsWith("HTTP/1.1 400"));
}

TEST_F(Limits, TricklingBytesDoesNotHoldALinkBeforeItsHello) {
  settings.link.hello_timeout_ms = 100;
  trickle(Socket(ports().at("http")), "GET / HTTP/1.1\r\n", "a: b\r\n");
}

TEST_F(Limits, TricklingBytesDoesNotFinishAFrame) {
  settings.link.timeout_ms = 1000;
  transport = Transport::ws_json;
  Client& client = guest();
  client.socket().write(websocket_frame(0x01, "["));
  eventually([&] {
    client.socket().write(websocket_frame(0x00, " ") + websocket_frame(0x8a, ""));
    return client.socket().readable();
  });
  EXPECT_EQ(client.bye(), "timeout");
}

TEST_F(Limits, WhenAllLinksTogetherHoldTooMuchEachMayHoldLess) {
  settings.link.max_output_bytes = 256 << 20;
  settings.link.max_total_output_bytes = 1 << 20;
  auto [sender, stuck] = start_match("relay");
  const std::string message = R"([2,"room.send",")" + std::string(60'000, 'x') + "\"]";
  const auto is_online = [view = &sender] {
    const Json seat = view->view().at("seats").at(1);
    return seat.is_null() || seat.at("online") == true;
  };
  for (int sent = 0; is_online(); ++sent) {
    ASSERT_LT(sent, 1000) << "a quarter of the link's own limit";
    sender.send(message);
    sender.push("relay");
  }
}

}  // namespace
}  // namespace parlor::test
