#pragma once

#include <deque>

#include "net/dialer.h"

namespace parlor::loadtest {

/// Makes a map from its arguments, which alternate between keys and values.
template <class... Parts>
Data args(const Parts&... parts) {
  std::string encoded;
  Writer out(encoded);
  out.map(sizeof...(parts) / 2);
  (out.value(encode(parts).node()), ...);
  return Data(std::move(encoded));
}

/// A Client is one session of the native protocol, in MessagePack. It does not resume, because a load test should show
/// a lost link.
class Client final : private net::OutgoingConnection::Listener {
 public:
  using OnReply = std::function<void(const Verdict& refusal, Node result)>;
  using OnPush = std::function<void(std::string_view topic, Node data)>;
  using OnLoss = std::function<void(const Refusal& reason)>;

  /// A BadValue from a reply's or a push's handler counts as the server's fault, and loses the link.
  Client(net::Dialer& dialer, const std::optional<std::string>& version, OnPush on_push, OnLoss on_loss);
  ~Client() { hang_up(); }

  /// Neither of these needs to wait for the welcome.
  void call(std::string_view route, const Data& arguments, OnReply on_reply);
  void notify(std::string_view route, const Data& data);
  /// No handler is called after this.
  void hang_up();

 private:
  void on_data(std::string_view bytes) override;
  void on_closed(const Refusal& reason) override;

  void send(std::string_view message);
  void handle(Node message);
  void take_reply(Cursor fields);
  void acknowledge(std::int64_t seq);
  void ping();

  net::Dialer& dialer_;
  OnPush on_push_;
  OnLoss on_loss_;
  std::shared_ptr<net::OutgoingConnection> connection_;
  std::string input_;
  std::deque<OnReply> unanswered_;
  std::int64_t last_call_ = 0;
  std::int64_t seen_ = 0;
  Millis last_heard_;
  Millis heartbeat_ms_ = 0;
  Millis timeout_ms_ = 10'000;  // The welcome replaces this with the server's timeout.
  net::Timer heartbeat_timer_;
};

}  // namespace parlor::loadtest
