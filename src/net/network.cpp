#include "net/network.h"

#include <netdb.h>
#include <sys/epoll.h>
#include <sys/socket.h>

#include <deque>
#include <list>
#include <thread>

#include "base/log.h"
#include "net/host.h"
#include "net/proxy_handshake.h"
#include "net/tcp_link.h"
#include "net/tls.h"

namespace parlor::net {
namespace {

// The system hands out the lowest free descriptor, so a high one means that few are left. The last are kept for the
// database and for files, and those before them for saying that the server is full, and for players who come back.
constexpr int spare_descriptors = 32;
constexpr int refusing_descriptors = 64;

constexpr int max_accepts_in_turn = 64;
constexpr Millis accept_retry_ms = 100;

Endpoint endpoint_of(const sockaddr_storage& address) {
  const auto endpoint = [](const auto& host, in_port_t port) {
    return Endpoint{format_address({reinterpret_cast<const char*>(&host), sizeof host}), ntohs(port)};
  };
  const auto* v4 = reinterpret_cast<const sockaddr_in*>(&address);
  const auto* v6 = reinterpret_cast<const sockaddr_in6*>(&address);
  return address.ss_family == AF_INET ? endpoint(v4->sin_addr, v4->sin_port) : endpoint(v6->sin6_addr, v6->sin6_port);
}

Descriptor open_listening_socket(const std::string& address, std::uint16_t port) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(address.c_str(), std::to_string(port).c_str(), &hints, &found) != 0)
    throw std::system_error(std::make_error_code(std::errc::address_not_available));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> local(found, freeaddrinfo);

  Descriptor listening(checked(socket(local->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)));
  constexpr int on = 1;
  checked(setsockopt(listening.number(), SOL_SOCKET, SO_REUSEADDR, &on, sizeof on));
  if (local->ai_family == AF_INET6) checked(setsockopt(listening.number(), IPPROTO_IPV6, IPV6_V6ONLY, &on, sizeof on));
  checked(bind(listening.number(), local->ai_addr, local->ai_addrlen));
  checked(listen(listening.number(), SOMAXCONN));
  return listening;
}

std::uint16_t local_port(const Descriptor& socket) {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  checked(getsockname(socket.number(), reinterpret_cast<sockaddr*>(&address), &size));
  return endpoint_of(address).port;
}

struct Lane {
  explicit Lane(std::size_t index) : loop(index) {}

  EpollLoop loop;
  ProxyHandshake porch{loop};
};

/// Accepts on the first loop, and deals the sockets to all in turn.
class Listener final : EpollLoop::Watcher {
 public:
  Listener(Descriptor socket, Entrance entrance, std::deque<Lane>& lanes)
      : socket_(std::move(socket)), entrance_(std::move(entrance)), lanes_(lanes) {
    resume();
  }

 private:
  EpollLoop& loop() const { return lanes_.front().loop; }

  void resume() {
    if (!loop().watch(socket_.number(), *this, 0, EPOLLIN)) retry_.start(loop(), accept_retry_ms);
  }

  void on_ready(std::uint32_t /*events*/) override {
    const int usable = descriptor_limit() - spare_descriptors;
    for (int tries = 0; tries < max_accepts_in_turn; ++tries) {
      sockaddr_storage peer{};
      socklen_t size = sizeof peer;
      Descriptor socket(
          accept4(socket_.number(), reinterpret_cast<sockaddr*>(&peer), &size, SOCK_NONBLOCK | SOCK_CLOEXEC));
      if (socket.number() < 0) return on_failure(errno);
      if (socket.number() >= usable) continue;
      const bool full = socket.number() >= usable - refusing_descriptors;
      if (full) warn("out of descriptors, so newcomers are refused; raise the limit with `ulimit -n`");
      deal(std::move(socket), endpoint_of(peer), full);
    }
  }

  /// Any other error is that of one connection.
  void on_failure(int error) {
    if (error != EMFILE && error != ENFILE && error != ENOBUFS && error != ENOMEM) return;
    warn("cannot accept a connection: " + std::generic_category().message(error));
    loop().watch(socket_.number(), *this, EPOLLIN, 0);  // or the loop would spin
    retry_.start(loop(), accept_retry_ms);
  }

  void warn(std::string_view text) {
    constexpr Millis quiet_ms = 10'000;
    if (loop().now() < quiet_until_) return;
    quiet_until_ = loop().now() + quiet_ms;
    log::warning("{}", text);
  }

  void deal(Descriptor accepted, Endpoint peer, bool full) {
    Lane& lane = lanes_[dealt_++ % lanes_.size()];
    const auto enter = [this, &lane, full](Descriptor socket, Endpoint client) {
      const std::shared_ptr<Link> link = entrance_.tls
                                             ? entrance_.tls->secure(std::move(socket), std::move(client))
                                             : std::make_shared<TcpLink>(std::move(socket), std::move(client));
      if (full) link->mark_server_full();
      if (entrance_.forwarders && entrance_.forwarders->contain(link->host())) link->mark_forwarded();
      entrance_.accept(lane.loop, *link);
    };
    loop().hand_to(lane.loop, [this, &lane, enter, peer = std::move(peer),
                               socket = std::make_shared<Descriptor>(std::move(accepted))] {
      const bool is_proxy = entrance_.proxies && entrance_.proxies->contain(peer.host);
      is_proxy ? lane.porch.receive(std::move(*socket), peer, enter) : enter(std::move(*socket), peer);
    });
  }

  Descriptor socket_;
  Entrance entrance_;
  std::deque<Lane>& lanes_;
  std::size_t dealt_ = 0;
  Millis quiet_until_ = 0;
  Timer retry_{[this] { resume(); }};
};

}  // namespace

struct Network::Parts {
  std::deque<Lane> lanes;
  std::list<Listener> listeners;
  std::vector<std::jthread> threads;
};

Network::Network(std::size_t loops) : parts_(std::make_unique<Parts>()) {
  for (std::size_t index = 0; index < loops; ++index) parts_->lanes.emplace_back(index);
}

Network::~Network() {
  stop();
  for (Lane& lane : parts_->lanes) lane.loop.discard_tasks();
}

std::vector<Loop*> Network::loops() const {
  std::vector<Loop*> loops;
  for (Lane& lane : parts_->lanes) loops.push_back(&lane.loop);
  return loops;
}

std::uint16_t Network::listen(const std::vector<std::string>& addresses, std::uint16_t port, const Entrance& entrance) {
  std::vector<Descriptor> sockets;
  std::uint16_t chosen = port;
  for (const std::string& address : addresses) {
    try {
      chosen = local_port(sockets.emplace_back(open_listening_socket(address, chosen)));
    } catch (const std::system_error& error) {
      if (sockets.empty()) throw;
      if (error.code() != std::errc::address_in_use) continue;
      if (port != 0) throw;
      return listen(addresses, 0, entrance);  // the system's pick is taken on another address
    }
  }
  for (Descriptor& socket : sockets) parts_->listeners.emplace_back(std::move(socket), entrance, parts_->lanes);
  return chosen;
}

void Network::start() {
  for (Lane& lane : parts_->lanes) parts_->threads.emplace_back([&lane] { lane.loop.run(); });
}

void Network::stop() {
  for (Lane& lane : parts_->lanes) lane.loop.stop();
  parts_->threads.clear();
}

}  // namespace parlor::net
