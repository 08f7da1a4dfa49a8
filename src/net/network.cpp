#include "net/network.h"

#include <deque>
#include <list>
#include <thread>

#include "base/log.h"
#include "net/proxy_handshake.h"
#include "net/tcp_link.h"
#include "net/tls/tls.h"
#include "net/udp/udp_port.h"
#include "platform/process.h"

namespace parlor::net {
namespace {

// The last descriptors below the limit are kept for the database and for files. The ones before those are used only to
// tell new clients that the server is full, and for players who resume a session.
constexpr int spare_descriptors = 32;
constexpr int refusing_descriptors = 64;

constexpr int max_accepts_in_iteration = 64;
constexpr Millis accept_retry_ms = 100;

/// Holds what the network has for each of its threads.
struct LoopSlot {
  explicit LoopSlot(std::size_t index) : loop(index) {}

  PollLoop loop;
  ProxyHandshake proxy_handshake{loop};
};

/// Accepts connections on the first loop, and gives them to all loops in rotation.
class Listener final : platform::Poller::Watcher {
 public:
  Listener(platform::Socket socket, ListenOptions options, std::deque<LoopSlot>& slots)
      : socket_(std::move(socket)), options_(std::move(options)), slots_(slots) {
    resume();
  }
  ~Listener() { loop().watch(socket_, *this, platform::readable, 0); }

 private:
  PollLoop& loop() const { return slots_.front().loop; }

  void resume() {
    if (!loop().watch(socket_, *this, 0, platform::readable)) retry_.start(loop(), accept_retry_ms);
  }

  void on_ready(platform::Events /*events*/) override {
    const int usable = platform::open_file_limit() - spare_descriptors;
    for (int tries = 0; tries < max_accepts_in_iteration; ++tries) {
      platform::Accepted accepted = socket_.accept();
      if (accepted.shortage) return pause(accepted.shortage);
      if (!accepted.socket.is_open()) return;
      const int in_use = accepted.socket.files_open_before();
      if (in_use >= usable) continue;
      const bool full = in_use >= usable - refusing_descriptors;
      if (full) warn("out of descriptors, so newcomers are refused; raise the limit with `ulimit -n`");
      assign_to_loop(std::move(accepted.socket), {format_address(accepted.peer.octets), accepted.peer.port}, full);
    }
  }

  /// The socket stays readable while connections wait, so the loop would spin if it kept watching.
  void pause(std::error_code shortage) {
    warn("cannot accept a connection: " + shortage.message());
    loop().watch(socket_, *this, platform::readable, 0);
    retry_.start(loop(), accept_retry_ms);
  }

  void warn(std::string_view text) {
    constexpr Millis quiet_ms = 10'000;
    if (loop().now() < quiet_until_) return;
    quiet_until_ = loop().now() + quiet_ms;
    log::warning("{}", text);
  }

  void assign_to_loop(platform::Socket accepted, Endpoint peer, bool full) {
    LoopSlot& slot = slots_[assigned_++ % slots_.size()];
    loop().post_batched(slot.loop, [this, &slot, full, peer = std::move(peer),
                                    socket = std::make_shared<platform::Socket>(std::move(accepted))] {
      try {
        set_up(slot, std::move(*socket), peer, full);
      } catch (...) {
        log_connection_exception(peer.host);  // There is no link yet that could guard this.
      }
    });
  }

  /// This runs on the loop of `slot`.
  void set_up(LoopSlot& slot, platform::Socket accepted, const Endpoint& peer, bool full) const {
    const auto make_link = [this, &slot, full](platform::Socket socket, Endpoint client) {
      const std::shared_ptr<Link> link = options_.tls ? options_.tls->make_link(std::move(socket), std::move(client))
                                                      : std::make_shared<TcpLink>(std::move(socket), std::move(client));
      if (full) link->mark_server_full();
      if (options_.forwarders && options_.forwarders->contain(link->host())) link->mark_forwarded();
      options_.accept(slot.loop, *link);
    };
    if (options_.proxies && options_.proxies->contain(peer.host)) {
      slot.proxy_handshake.start(std::move(accepted), peer, make_link);
    } else {
      make_link(std::move(accepted), peer);
    }
  }

  platform::Socket socket_;
  ListenOptions options_;
  std::deque<LoopSlot>& slots_;
  std::size_t assigned_ = 0;
  Millis quiet_until_ = 0;
  Timer retry_{[this] { resume(); }};
};

/// Calls `open` for each address, and returns the results. It opens `port`, and sets that if the system picks one.
template <class Opened>
std::vector<Opened> open_on_each(const std::vector<std::string>& addresses, std::uint16_t& port,
                                 const std::function<Opened(const std::string& address)>& open) {
  std::vector<Opened> results;
  const std::uint16_t asked_for = port;
  for (const std::string& address : addresses) {
    try {
      results.push_back(open(address));
    } catch (const std::system_error& error) {
      if (results.empty()) throw;
      // Windows denies the access to a port that another program has taken for itself alone.
      if (error.code() != std::errc::address_in_use && error.code() != std::errc::permission_denied) continue;
      if (asked_for != 0) throw;
      port = 0;  // The port that the system picked is taken on another address.
      return open_on_each(addresses, port, open);
    }
  }
  return results;
}

}  // namespace

struct Network::Parts {
  std::deque<LoopSlot> slots;
  std::list<Listener> listeners;
  std::vector<std::vector<platform::DatagramSocket>> udp_sockets;  // They go by address, and then by loop.
  std::list<UdpPort> udp_ports;
  std::vector<std::jthread> threads;
};

Network::Network(std::size_t loops) : parts_(std::make_unique<Parts>()) {
  for (std::size_t index = 0; index < loops; ++index) parts_->slots.emplace_back(index);
}

Network::~Network() {
  stop();
  for (LoopSlot& slot : parts_->slots) slot.loop.discard_tasks();
}

std::vector<Loop*> Network::loops() const {
  std::vector<Loop*> loops;
  for (LoopSlot& slot : parts_->slots) loops.push_back(&slot.loop);
  return loops;
}

std::uint16_t Network::listen(const std::vector<std::string>& addresses, std::uint16_t port,
                              const ListenOptions& options) {
  auto sockets = open_on_each<platform::Socket>(addresses, port, [&](const std::string& address) {
    platform::Socket socket = platform::Socket::listen(address, port);
    port = socket.local_port();
    return socket;
  });
  for (platform::Socket& socket : sockets) parts_->listeners.emplace_back(std::move(socket), options, parts_->slots);
  return port;
}

std::uint16_t Network::listen_for_datagrams(const std::vector<std::string>& addresses, std::uint16_t port,
                                            const std::vector<ChannelSet*>& channels, Endpoint public_address,
                                            std::uint16_t tcp_port) {
  using Sockets = std::vector<platform::DatagramSocket>;
  parts_->udp_sockets = open_on_each<Sockets>(addresses, port, [&](const std::string& address) {
    Sockets sockets = platform::DatagramSocket::open(address, port, channels.size());
    port = sockets.front().socket().local_port();
    return sockets;
  });
  if (public_address.port == 0 && port != tcp_port) public_address.port = port;
  for (std::size_t index = 0; index < channels.size(); ++index) {
    UdpPort& own = parts_->udp_ports.emplace_back(parts_->slots[index].loop, *channels[index]);
    for (const Sockets& sockets : parts_->udp_sockets)
      own.add_socket(sockets[index % sockets.size()], index < sockets.size());
    channels[index]->start(own, public_address);
  }
  return port;
}

void Network::start() {
  for (LoopSlot& slot : parts_->slots) slot.loop.set_started(true);
  for (LoopSlot& slot : parts_->slots) parts_->threads.emplace_back([&slot] { slot.loop.run(); });
}

void Network::stop() {
  for (LoopSlot& slot : parts_->slots) slot.loop.stop();
  parts_->threads.clear();
  for (LoopSlot& slot : parts_->slots) slot.loop.set_started(false);
}

}  // namespace parlor::net
