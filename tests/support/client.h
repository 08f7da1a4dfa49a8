#pragma once

#include <deque>

#include "host/server.h"
#include "replication/tick_reader.h"
#include "replication/view.h"
#include "support/json.h"
#include "support/socket.h"

namespace parlor::test {

enum class Transport { tcp_msgpack, tcp_json, ws_msgpack, ws_json };

/// A blocking client of the native protocol. Messages go in as JSON text and come out as JSON values, whatever is on
/// the wire. It keeps its copy of the room view current as it reads.
class Client {
 public:
  Client(const host::Ports& ports, Transport transport, bool ipv6 = false);

  Socket& socket() { return socket_; }
  std::string encoded(std::string_view message) const;
  std::string framed(std::string_view encoded_message) const;
  void send(std::string_view message) { socket_.write(framed(encoded(message))); }
  Json next();

  /// Returns the welcome's map.
  Json hello(std::string_view fields = R"({"protocol":1})");
  /// Takes over the other's session and its counters.
  Json resume(const Client& earlier, bool with_seen = true);

  std::int64_t send_call(std::string_view route, std::string_view args = "{}");
  Json reply_to(std::int64_t call);
  /// The result. Throws if the call is refused.
  Json call(std::string_view route, std::string_view args = "{}");
  /// The error's code, or "" if the call succeeds.
  std::string refusal(std::string_view route, std::string_view args = "{}");

  /// The data of the oldest unread push on a topic.
  Json push(std::string_view topic);
  /// Reads until the view has this JSON value at this JSON pointer.
  void await(std::string_view pointer, std::string_view value);
  /// Reads to the end of the connection, and returns the bye's code.
  std::string bye();

  Json view() const { return json_of(view_.node()); }
  replication::Entities entities;
  std::deque<Json> unread_pushes;
  std::string token;
  std::int64_t seen = 0;
  std::int64_t last_call = 0;

 private:
  bool uses_json() const { return transport_ == Transport::tcp_json || transport_ == Transport::ws_json; }
  bool uses_websocket() const { return transport_ == Transport::ws_msgpack || transport_ == Transport::ws_json; }
  std::string read_message();

  Transport transport_;
  Socket socket_;
  std::string frames_;  // the rest of a binary WebSocket message
  Data view_;
  replication::TickReader ticks_;
};

std::string counted(std::string_view message);
/// `first_byte` holds the FIN bit and the opcode.
std::string websocket_frame(unsigned first_byte, std::string_view payload);
std::pair<unsigned, std::string> read_websocket_frame(const Socket& socket);

}  // namespace parlor::test
