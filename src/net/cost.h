#pragma once

#include <cstdint>

#include "parlor/fields.h"

namespace parlor::net {

using Nanos = std::int64_t;
inline constexpr Nanos millisecond = 1'000'000;

/// A cost is the work that a client's requests have caused.
struct Cost {
  static constexpr bool packed = true;
  Nanos cpu_ns = 0;
  std::int64_t sent_bytes = 0;    // These were sent to other clients.
  std::int64_t stored_bytes = 0;  // The database has grown by this much.
  std::int64_t tick_bytes = 0;    // The ticks of the client's match have added this much to the database.

  /// Returns the cost of sending one message to other clients. The time is an estimate, because their links are written
  /// later.
  static Cost of_sending(std::size_t bytes, std::size_t receivers) {
    constexpr Nanos ns_for_a_receiver = 1000;
    const auto copies = static_cast<std::int64_t>(receivers);
    return {copies * ns_for_a_receiver, copies * static_cast<std::int64_t>(bytes)};
  }

  Cost& operator+=(const Cost& more) {
    cpu_ns += more.cpu_ns;
    sent_bytes += more.sent_bytes;
    stored_bytes += more.stored_bytes;
    tick_bytes += more.tick_bytes;
    return *this;
  }
};
PARLOR_FIELDS(Cost, cpu_ns, sent_bytes, stored_bytes, tick_bytes)

}  // namespace parlor::net
