#pragma once

#include "parlor/fields.h"

namespace parlor::net {

/// Counts the UDP traffic of one loop, or of several.
struct DatagramCounts {
  std::int64_t channels = 0;
  std::int64_t received = 0;  // This and the next do not count what is dropped.
  std::int64_t received_bytes = 0;
  std::int64_t sent = 0;
  std::int64_t sent_bytes = 0;

  // These are the reasons for which a datagram is dropped.
  std::int64_t wrong_size = 0;
  std::int64_t unknown_channel = 0;
  std::int64_t replayed = 0;
  std::int64_t forged = 0;
  std::int64_t throttled = 0;
};
PARLOR_FIELDS(DatagramCounts, channels, received, received_bytes, sent, sent_bytes, wrong_size, unknown_channel,
              replayed, forged, throttled)

inline DatagramCounts& operator+=(DatagramCounts& sums, const DatagramCounts& added) {
  boost::mp11::mp_for_each<boost::describe::describe_members<DatagramCounts, boost::describe::mod_public>>(
      [&](auto field) { sums.*field.pointer += added.*field.pointer; });
  return sums;
}

}  // namespace parlor::net
