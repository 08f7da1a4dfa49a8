#pragma once

#include "platform/datagram_socket.h"

namespace parlor::net {

/// The way out for the datagrams of one loop. A subclass supplies the real or simulated socket.
class DatagramPort {
 public:
  virtual void send(const platform::Path& path, std::string_view datagram) = 0;

 protected:
  ~DatagramPort() = default;
};

}  // namespace parlor::net
