#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "net/link.h"

namespace parlor::net {

class ChannelSet;
class Tls;

/// Says what happens to the sockets that a port accepts. The objects that it points to must outlive the network's
/// threads.
struct ListenOptions {
  /// This is called with each new link, on the loop that the link is assigned to.
  std::function<void(Loop&, Link&)> accept{};
  Tls* tls = nullptr;
  const AddressRanges* proxies = nullptr;     // Sockets from these addresses begin with a PROXY header.
  const AddressRanges* forwarders = nullptr;  // Requests from these addresses may carry X-Forwarded-For.
};

/// Owns the server's loops, a thread for each of them, and the listening sockets.
class Network {
 public:
  explicit Network(std::size_t loops);
  ~Network();

  std::vector<Loop*> loops() const;

  /// Listens on the same port of each address, and returns that port. With port 0 the system picks one. An address
  /// after the first is skipped if the machine lacks its family. Throws std::system_error.
  std::uint16_t listen(const std::vector<std::string>& addresses, std::uint16_t port, const ListenOptions& options);

  /// Does the same for UDP, once, and starts each loop's channels on that port. Clients are told `public_address`. If
  /// that is empty, they are told the port, unless it has the number of `tcp_port`.
  std::uint16_t listen_for_datagrams(const std::vector<std::string>& addresses, std::uint16_t port,
                                     const std::vector<ChannelSet*>& channels, Endpoint public_address,
                                     std::uint16_t tcp_port);

  void start();
  /// Ends the threads. Afterwards the calling thread may use the objects that belonged to the loops.
  void stop();

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace parlor::net
