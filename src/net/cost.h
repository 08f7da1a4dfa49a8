#pragma once

#include <cstdint>

#include "parlor/fields.h"

namespace parlor::net {

using Nanos = std::int64_t;
inline constexpr Nanos millisecond = 1'000'000;

/// The work that a client's requests have caused.
struct Cost {
  static constexpr bool packed = true;
  Nanos cpu_ns = 0;
  std::int64_t sent_bytes = 0;    // to other clients
  std::int64_t stored_bytes = 0;  // by which the database has grown
  std::int64_t tick_bytes = 0;    // the same, by the ticks of a match that the client plays in

  /// Of sending one message to others. Their links are written later, so that time is an estimate.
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
