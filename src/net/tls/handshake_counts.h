#pragma once

#include <atomic>
#include <cstdint>

namespace parlor::net {

/// Counts the TLS handshakes of all loops.
struct HandshakeCounts {
  std::atomic<std::int64_t> full = 0;
  std::atomic<std::int64_t> resumed = 0;
  std::atomic<std::int64_t> refused = 0;  // The queue had no room for these.
};

}  // namespace parlor::net
