#pragma once

#include <list>

#include "bench/support/reactor.h"
#include "udp/client_end.h"

namespace parlor::bench {

/// One session of the native protocol, over TCP in MessagePack. Anything unforeseen throws out of the reactor, so a
/// benchmark cannot count a failure as work.
class Client final : private udp::ClientEnd::Owner {
 public:
  using OnResult = std::function<void(Node result)>;
  using OnRefusal = std::function<void(std::string_view code)>;

  explicit Client(Reactor& reactor) : reactor_(reactor) {}
  ~Client() { hang_up(); }
  Client(const Client&) = delete;
  Client& operator=(const Client&) = delete;

  /// Resumes its session, if it has had one. Calls need not wait for the welcome.
  void connect(std::uint16_t port);
  /// The same from 127.0.0.2, which a benchmark's server holds to its limits.
  void connect_as_stranger(std::uint16_t port);
  /// Call it before connect(). It then opens a UDP channel in a room with ticks, and holds each datagram back this
  /// long.
  void use_udp(Clock::duration delay = {}) { udp_delay_ = delay; }
  void hang_up();

  /// Without `on_refusal`, a refusal throws.
  void call(std::string_view route, const Data& args, OnResult on_result = {}, OnRefusal on_refusal = {});
  void call(std::string_view route, OnResult on_result = {});
  void notify(std::string_view route, Node data);
  /// Sends a control or an input, over UDP if it can. Only this keeps a channel alive.
  void notify_repeated(std::string_view route, Node data);

  std::size_t bytes_received() const { return bytes_received_; }
  bool uses_udp() const { return udp_.has_value(); }
  /// Counts the ticks and frames that have come in datagrams.
  std::size_t pushes_by_udp() const { return pushes_by_udp_; }

  std::function<void(std::string_view topic, Node data)> on_push;

 private:
  struct Pending {
    OnResult on_result;
    OnRefusal on_refusal;
  };

  Millis now() const override;
  void send_on_link(std::string_view message) override { send(message); }
  void send_datagram(std::string_view datagram) override;
  std::optional<std::int64_t> room_tick() const override { return tick_; }
  void take_push(std::string_view topic, Node data) override;
  void receive_datagram();

  void send(std::string_view message);
  void receive();
  void handle(Node message);
  void take_welcome(Node welcome);
  void take_reply(Cursor reply);
  void acknowledge(std::int64_t seq);

  Reactor& reactor_;
  Task on_readable_ = [this] { receive(); };
  std::uint16_t port_ = 0;
  int socket_ = -1;
  bool is_stranger_ = false;
  std::string input_;
  std::size_t bytes_received_ = 0;
  std::string token_;
  std::int64_t last_call_ = 0;
  std::list<Pending> pending_;

  std::optional<Clock::duration> udp_delay_;
  std::optional<udp::ClientEnd> udp_;
  Task on_datagram_ = [this] { receive_datagram(); };
  int udp_socket_ = -1;
  std::optional<std::int64_t> tick_;
  std::size_t pushes_ = 0;
  std::size_t pushes_by_udp_ = 0;
};

/// Returns the arguments of room.join for the room that room.create has answered with.
Data join_args(Node created);

/// Signs the clients in as guests, and starts their match in a room that the first creates with `create_args`.
void start_room(const std::vector<Client*>& clients, std::uint16_t port, const Data& create_args, const Task& done);
void start_pair(Client& host, Client& guest, std::uint16_t port, const Data& create_args, const Task& done);

}  // namespace parlor::bench
