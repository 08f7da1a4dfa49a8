#pragma once

#include <cstdint>
#include <memory>
#include <string>

namespace parlor::net {

/// Answers UDP probes on every IPv4 interface. It has its own thread, so that a flood never holds up a loop.
class Beacon {
 public:
  /// A datagram gets `reply` if it starts with `probe` and is no shorter than the reply, so a forged sender gains
  /// nothing. Port 0 lets the system pick. Throws std::system_error.
  Beacon(std::uint16_t port, std::string probe, std::string reply);
  ~Beacon();

  std::uint16_t port() const;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace parlor::net
