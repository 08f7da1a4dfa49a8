#include "bench/support/client.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <boost/endian/buffers.hpp>
#include <cstring>

#include "base/json.h"

namespace parlor::bench {
namespace {

using FrameSize = boost::endian::little_uint32_buf_t;

enum Sent { hello, call_route, notify_route, ping };
enum Received { welcome, reply, push, pong };

}  // namespace

void Client::connect(std::uint16_t port) {
  hang_up();
  input_.clear();
  port_ = port;
  socket_ = checked(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket");
  const int on = 1;
  checked(setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on), "TCP_NODELAY");
  const linger reset{.l_onoff = 1, .l_linger = 0};  // or closed sockets would use up the ports
  checked(setsockopt(socket_, SOL_SOCKET, SO_LINGER, &reset, sizeof reset), "SO_LINGER");
  const sockaddr_in source{AF_INET, 0, {htonl(INADDR_LOOPBACK + 1)}, {}};
  if (is_stranger_) checked(bind(socket_, reinterpret_cast<const sockaddr*>(&source), sizeof source), "bind");
  const sockaddr_in address{AF_INET, htons(port), {htonl(INADDR_LOOPBACK)}, {}};
  checked(::connect(socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
  reactor_.watch(socket_, on_readable_);

  std::string message;
  Writer out(message);
  out.list(2).integer(hello).map(token_.empty() ? 3 : 4).text("protocol").integer(1).text("patches").text("compact");
  out.text("udp").boolean(udp_delay_.has_value());
  if (!token_.empty()) out.text("resume").text(token_);
  send(message);
}

void Client::connect_as_stranger(std::uint16_t port) {
  is_stranger_ = true;
  connect(port);
}

void Client::hang_up() {
  if (socket_ >= 0) close(socket_);
  if (udp_socket_ >= 0) close(udp_socket_);
  socket_ = udp_socket_ = -1;
}

void Client::call(std::string_view route, const Data& args, OnResult on_result, OnRefusal on_refusal) {
  std::string message;
  Writer(message).list(4).integer(call_route).integer(++last_call_).text(route).value(args.node());
  send(message);
  pending_.push_back({std::move(on_result), std::move(on_refusal)});
}

void Client::call(std::string_view route, OnResult on_result) {
  static const Data no_args = from_json("{}");
  call(route, no_args, std::move(on_result));
}

void Client::notify(std::string_view route, Node data) {
  std::string message;
  Writer(message).list(3).integer(notify_route).text(route).value(data);
  send(message);
}

void Client::notify_repeated(std::string_view route, Node data) {
  if (!udp_) return notify(route, data);
  udp_->repeat(route, data);
  udp_->keep_alive();
}

Millis Client::now() const { return Clock::now().time_since_epoch() / std::chrono::milliseconds(1); }

void Client::send_datagram(std::string_view datagram) {
  if (udp_socket_ < 0) {
    udp_socket_ = checked(socket(AF_INET, SOCK_DGRAM | SOCK_CLOEXEC, 0), "socket");
    const sockaddr_in address{AF_INET, htons(udp_.value().port().value_or(port_)), {htonl(INADDR_LOOPBACK)}, {}};
    checked(::connect(udp_socket_, reinterpret_cast<const sockaddr*>(&address), sizeof address), "connect");
    reactor_.watch(udp_socket_, on_datagram_);
  }
  const Task send_now = [this, copy = std::string(datagram)] {
    checked(::send(udp_socket_, copy.data(), copy.size(), 0), "send");
  };
  if (udp_delay_ == Clock::duration::zero()) return send_now();
  reactor_.at(Clock::now() + udp_delay_.value(), send_now);
}

void Client::receive_datagram() {
  if (udp_socket_ < 0) return;
  std::array<char, platform::max_datagram_bytes> buffer;
  const std::size_t size = checked(recv(udp_socket_, buffer.data(), buffer.size(), MSG_DONTWAIT), "recv");
  bytes_received_ += size;
  const std::size_t pushes_before = pushes_;
  udp_.value().receive_datagram({buffer.data(), size});
  pushes_by_udp_ += pushes_ - pushes_before;
}

void Client::take_push(std::string_view topic, Node data) {
  ++pushes_;
  if (udp_ && topic == "view" && data.find("tick_rate").value().integer() > 0) {
    tick_ = data.find("tick").value().integer();
    udp_->open();
  }
  if (topic == "tick" || topic == "frame") tick_ = data.items().next().integer();
  if (on_push) on_push(topic, data);
}

void Client::send(std::string_view message) {
  const FrameSize size(static_cast<std::uint32_t>(message.size()));
  const std::string frame = std::string(reinterpret_cast<const char*>(size.data()), sizeof size).append(message);
  checked(::send(socket_, frame.data(), frame.size(), 0), "send");  // it blocks until all is taken
}

void Client::receive() {
  if (socket_ < 0) return;
  std::array<char, 16 << 10> buffer;
  const ssize_t received = checked(recv(socket_, buffer.data(), buffer.size(), MSG_DONTWAIT), "recv");
  if (received == 0) throw std::runtime_error("the server closed a connection");
  input_.append(buffer.data(), received);
  bytes_received_ += received;

  std::string_view rest = input_;
  for (FrameSize size; socket_ >= 0 && rest.size() >= sizeof size; rest.remove_prefix(sizeof size + size.value())) {
    std::memcpy(size.data(), rest.data(), sizeof size);
    if (rest.size() < sizeof size + size.value()) break;
    handle(Node(rest.substr(sizeof size, size.value())));
  }
  input_.erase(0, input_.size() - rest.size());
}

void Client::handle(Node message) {
  if (udp_ && udp_->receive_from_link(message)) return;
  Cursor fields = message.items();
  switch (fields.next().integer()) {
    case welcome: return take_welcome(fields.next());
    case reply: acknowledge(fields.next().integer()); return take_reply(fields);
    case push: {
      acknowledge(fields.next().integer());
      const std::string_view topic = fields.next().text();
      return take_push(topic, fields.next());
    }
    case pong: return;
    default: throw std::runtime_error("the server said goodbye: " + to_json(message));
  }
}

void Client::take_welcome(Node welcome) {
  if (!token_.empty() && !welcome.find("resumed")->boolean()) throw std::runtime_error("a session was lost");
  token_ = welcome.find("session")->text();
  if (udp_delay_) udp_.emplace(static_cast<Owner&>(*this));
}

void Client::take_reply(Cursor reply) {
  const std::int64_t oldest = last_call_ + 1 - std::ssize(pending_);
  if (pending_.empty() || reply.next().integer() != oldest) throw std::runtime_error("a reply came out of order");
  const Pending call = std::move(pending_.front());
  pending_.pop_front();

  const Node error = reply.next();
  if (error.kind() == Kind::null) {
    if (call.on_result) call.on_result(reply.next());
  } else if (call.on_refusal) {
    call.on_refusal(error.find("code")->text());
  } else {
    throw std::runtime_error("a call was refused: " + to_json(error));
  }
}

void Client::acknowledge(std::int64_t seq) {
  constexpr int messages_per_ping = 64;
  if (seq == 0 || seq % messages_per_ping != 0) return;
  std::string message;
  Writer(message).list(3).integer(ping).integer(seq).integer(0);
  send(message);
}

Data join_args(Node created) { return encode(std::map<std::string, Data>{{"room", Data(*created.find("room"))}}); }

void start_room(const std::vector<Client*>& clients, std::uint16_t port, const Data& create_args, const Task& done) {
  for (Client* client : clients) {
    client->connect(port);
    client->call("auth.guest");
  }
  clients.front()->call("room.create", create_args, [clients, done](Node joined) {
    const auto unready = std::make_shared<std::size_t>(clients.size());
    for (Client* client : clients) {
      if (client != clients.front()) client->call("room.join", join_args(joined));
      client->call("room.ready", [unready, done](Node) {
        if (--*unready == 0) done();
      });
    }
  });
}

void start_pair(Client& host, Client& guest, std::uint16_t port, const Data& create_args, const Task& done) {
  start_room({&host, &guest}, port, create_args, done);
}

}  // namespace parlor::bench
