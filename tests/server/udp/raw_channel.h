#pragma once

#include "support/server_fixture.h"

namespace parlor::test {

/// A UDP socket that takes datagrams only from one port of a loopback address.
class UdpSocket {
 public:
  explicit UdpSocket(std::uint16_t port, const std::string& host = "127.0.0.1");
  ~UdpSocket();
  UdpSocket(const UdpSocket&) = delete;
  UdpSocket& operator=(const UdpSocket&) = delete;

  void send(std::string_view datagram);
  std::optional<std::string> receive(int wait_ms);

  std::size_t sent_bytes = 0;
  std::size_t received_bytes = 0;

 private:
  int descriptor_;
};

/// A client's end of a channel that does only what a test tells it to. It shares no code with the server's.
class RawChannel {
 public:
  /// Opens the channel of a link.
  explicit RawChannel(Client& link);

  std::string seal(std::string_view payload);
  /// `messages` is JSON, without the brackets of a list.
  std::string datagram(std::string_view messages = "");
  Json open(std::string_view datagram);

  /// Sends one datagram, answers any challenge, and returns the messages that come meanwhile.
  std::vector<Json> exchange(UdpSocket& socket, std::string_view messages = "");
  /// Goes on until the server has answered on this socket, and has been told so.
  void prove(UdpSocket& socket);
  /// Sends the messages again and again until one of this kind comes.
  Json await(UdpSocket& socket, int kind, std::string_view messages = "");

  Json offer;
  std::int64_t taken = 0;  // This is what it tells the server.
  std::int64_t taken_by_server = 0;
  int payloads = 0;  // This counts the whole ones, without challenges.
  int parts = 0;

 private:
  std::string secret(const char* name) const { return std::string(data_of(offer.at(name)).node().bytes()); }

  std::uint64_t sequence_ = 0;
  std::uint64_t newest_ = 0;
  std::uint64_t received_ = 0;
  std::string joined_;
};

class UdpServerTest : public ServerTest {
 protected:
  /// Signed in, on a link that may open a channel.
  Client& udp_guest();
  std::uint16_t udp_port() { return ports().at("udp"); }
};

inline constexpr std::string_view udp_hello = R"({"protocol":1,"patches":"compact","udp":true})";

}  // namespace parlor::test
