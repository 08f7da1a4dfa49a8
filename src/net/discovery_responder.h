#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace parlor::net {

/// Answers UDP probes on every IPv4 interface. It has its own thread, so that a flood never holds up a loop.
class DiscoveryResponder {
 public:
  /// Answers a datagram with `reply` if it starts with `probe` and is at least as long as the reply. So nobody can
  /// multiply traffic by forging the sender. With port 0 the system picks a port. Throws std::system_error.
  DiscoveryResponder(std::uint16_t port, std::string probe, std::string reply);
  ~DiscoveryResponder();

  std::uint16_t port() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace parlor::net
