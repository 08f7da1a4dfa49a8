#pragma once

#include <bitset>
#include <optional>

#include "platform/datagram_socket.h"

namespace parlor::net {

using ChannelId = std::uint64_t;
using ChannelKey = std::array<std::uint8_t, 32>;

/// Seals and opens the datagrams at one end of a channel. docs/udp.md gives their form.
class Cipher {
 public:
  static constexpr std::size_t header_bytes = 16;
  static constexpr std::size_t overhead_bytes = header_bytes + 16;
  static constexpr std::size_t max_payload_bytes = platform::max_datagram_bytes - overhead_bytes;

  // The functions that take a datagram need one of at least `overhead_bytes`.
  static ChannelId id_of(std::string_view datagram);

  Cipher(ChannelId id, const ChannelKey& sending_key, const ChannelKey& receiving_key)
      : id_(id), sending_key_(sending_key), receiving_key_(receiving_key) {}

  /// Writes the next datagram, and returns its size.
  std::size_t seal(std::string_view payload, std::span<char> datagram);

  /// Returns whether a datagram with this number has been opened, or is too old to tell.
  bool is_replay(std::string_view datagram) const;
  /// Returns the payload, in `buffer`, or nothing if the datagram is forged. It must not be a replay.
  std::optional<std::string_view> open(std::string_view datagram, std::span<char, max_payload_bytes> buffer);

  ChannelId id() const { return id_; }
  std::uint64_t sealed() const { return sealed_; }
  std::uint64_t opened() const { return opened_; }
  /// Returns the highest sequence number that has been opened.
  std::uint64_t newest() const { return newest_; }

 private:
  static constexpr std::size_t window_size = 256;

  ChannelId id_;
  std::uint64_t sealed_ = 0;
  std::uint64_t opened_ = 0;
  std::uint64_t newest_ = 0;
  std::bitset<window_size> window_ = 1;  // Bit N stands for the number `newest_ - N`. Nobody sends the number 0.
  ChannelKey sending_key_;
  ChannelKey receiving_key_;
};

}  // namespace parlor::net
