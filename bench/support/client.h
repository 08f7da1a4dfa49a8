#pragma once

#include <list>

#include "bench/support/reactor.h"
#include "parlor/data.h"

namespace parlor::bench {

/// One session of the native protocol, over TCP in MessagePack. Anything unforeseen throws out of the reactor, so a
/// benchmark cannot count a failure as work.
class Client {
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
  void hang_up();

  /// Without `on_refusal`, a refusal throws.
  void call(std::string_view route, const Data& args, OnResult on_result = {}, OnRefusal on_refusal = {});
  void call(std::string_view route, OnResult on_result = {});
  void notify(std::string_view route, Node data);

  std::size_t bytes_received() const { return bytes_received_; }

  std::function<void(std::string_view topic, Node data)> on_push;

 private:
  struct Pending {
    OnResult on_result;
    OnRefusal on_refusal;
  };

  void send(std::string_view message);
  void receive();
  void handle(Node message);
  void take_welcome(Node welcome);
  void take_reply(Cursor reply);
  void acknowledge(std::int64_t seq);

  Reactor& reactor_;
  Task on_readable_ = [this] { receive(); };
  int socket_ = -1;
  bool is_stranger_ = false;
  std::string input_;
  std::size_t bytes_received_ = 0;
  std::string token_;
  std::int64_t last_call_ = 0;
  std::list<Pending> pending_;
};

/// Returns the arguments of room.join for the room that room.create has answered with.
Data join_args(Node created);

/// Signs two guests in, and starts their match in a room that is created with `create_args`.
void start_pair(Client& host, Client& guest, std::uint16_t port, const Data& create_args, const Task& done);

}  // namespace parlor::bench
