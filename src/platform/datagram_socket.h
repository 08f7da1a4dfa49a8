#pragma once

#include <array>
#include <vector>

#include "platform/socket.h"

namespace parlor::platform {

/// This fits every usual network, also through a tunnel, so no router has to split a datagram.
inline constexpr std::size_t max_datagram_bytes = 1200;

/// The way between a peer and this machine. An IPv4 address takes the first 4 bytes of its array.
struct Path {
  std::array<std::uint8_t, 16> peer{};
  /// The peer has sent to this address, and takes an answer from no other. It is zero if the system does not tell.
  std::array<std::uint8_t, 16> local{};
  std::uint32_t scope = 0;  // This is the interface of a link-local IPv6 peer.
  std::uint16_t port = 0;
  bool is_v6 = false;

  bool operator==(const Path&) const = default;
};

struct Datagram {
  Path path;
  std::size_t size = 0;
  /// The last byte is used only by a datagram that is too large, and has been cut.
  std::array<char, max_datagram_bytes + 1> buffer;
};

/// Owns a UDP socket. No operation blocks. Several threads may send at once.
class DatagramSocket {
 public:
  static constexpr std::size_t max_batch = 64;

  /// Opens a port of a numeric address. Linux gives `readers` sockets, and the first byte of a datagram is the index of
  /// the one that gets it. Other systems give one. Throws std::system_error if it fails.
  static std::vector<DatagramSocket> open(const std::string& address, std::uint16_t port, std::size_t readers);

  const Socket& socket() const { return socket_; }
  bool is_v6() const { return is_v6_; }

  // These two take at most `max_batch` datagrams, and on Linux they cost one system call.
  /// Returns how many it has filled.
  std::size_t receive(std::span<Datagram> datagrams) const;
  /// A datagram that the system refuses is dropped.
  void send(std::span<const Datagram> datagrams) const;

 private:
  /// The socket is not bound yet.
  explicit DatagramSocket(const sockaddr_storage& local);

  static Path to_path(const sockaddr_storage& peer);
  /// Returns the size of the address.
  static int write_peer(const Path& path, sockaddr_storage& peer);

  Socket socket_;
  bool is_v6_;
};

}  // namespace parlor::platform
