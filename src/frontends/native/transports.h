// The native protocol's two framings.
#pragma once

#include "frontends/native/connection.h"
#include "net/websocket.h"

namespace parlor::native {

class TcpConnection final : public net::Protocol, private Connection {
 public:
  TcpConnection(net::Link& link, Frontend& frontend) : Connection(link, frontend) {}

 private:
  std::size_t receive(std::span<char> input) override { return receive_frames({input.data(), input.size()}); }
  void transmit(std::string_view message) override;
  bool may_use_udp() const override { return true; }
  void proceed() override { go_on(); }
  bool busy() const override { return has_work(); }
  void say_goodbye(const Refusal& reason) override { send_bye(reason); }
  void closed() override { leave_session(); }
};

class WebSocketConnection final : public net::WebSocket, private Connection {
 public:
  WebSocketConnection(net::Link& link, Frontend& frontend) : WebSocket(link), Connection(link, frontend) {}

 private:
  void receive_piece(Opcode kind, std::string_view piece, std::uint64_t expected, bool last) override;
  void transmit(std::string_view message) override;
  bool may_use_udp() const override { return false; }
  void proceed() override { go_on(); }
  bool busy() const override { return has_work(); }
  void say_goodbye(const Refusal& reason) override;
  void closed() override { leave_session(); }

  std::string unfinished_;  // This is the start of a frame, or of a text message.
};

}  // namespace parlor::native
