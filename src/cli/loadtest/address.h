#pragma once

#include "net/dialer.h"

namespace parlor::loadtest {

/// The address is HOST or HOST:PORT, which may follow "tcp://" or "tls://". Throws std::runtime_error.
net::Destination parse_address(const std::string& address, const std::string& authority);

}  // namespace parlor::loadtest
