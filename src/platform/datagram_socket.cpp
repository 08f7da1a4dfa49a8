// These operations are the same on every system, whose own headers for sockets come with uv.h.
#include "platform/datagram_socket.h"

#include <cstring>

#include "platform/libuv/error.h"

namespace parlor::platform {

DatagramSocket::DatagramSocket(const sockaddr_storage& local)
    : socket_(Socket::open_for_datagrams(local)), is_v6_(local.ss_family == AF_INET6) {
  if (!socket_.is_open()) throw std::system_error(last_socket_error());
  // One socket serves all players, so its buffers must hold a whole tick of theirs. The system may grant less.
  constexpr int buffer_bytes = 4 << 20;
  socket_.set_option(SOL_SOCKET, SO_RCVBUF, buffer_bytes);
  socket_.set_option(SOL_SOCKET, SO_SNDBUF, buffer_bytes);
}

Path DatagramSocket::to_path(const sockaddr_storage& peer) {
  Path path{.is_v6 = peer.ss_family == AF_INET6};
  if (path.is_v6) {
    const auto& v6 = reinterpret_cast<const sockaddr_in6&>(peer);
    std::memcpy(path.peer.data(), &v6.sin6_addr, sizeof v6.sin6_addr);
    path.scope = v6.sin6_scope_id;
    path.port = ntohs(v6.sin6_port);
  } else {
    const auto& v4 = reinterpret_cast<const sockaddr_in&>(peer);
    std::memcpy(path.peer.data(), &v4.sin_addr, sizeof v4.sin_addr);
    path.port = ntohs(v4.sin_port);
  }
  return path;
}

int DatagramSocket::write_peer(const Path& path, sockaddr_storage& peer) {
  if (path.is_v6) {
    sockaddr_in6 v6{};
    v6.sin6_family = AF_INET6;
    std::memcpy(&v6.sin6_addr, path.peer.data(), sizeof v6.sin6_addr);
    v6.sin6_scope_id = path.scope;
    v6.sin6_port = htons(path.port);
    std::memcpy(&peer, &v6, sizeof v6);
    return sizeof v6;
  }
  sockaddr_in v4{};
  v4.sin_family = AF_INET;
  std::memcpy(&v4.sin_addr, path.peer.data(), sizeof v4.sin_addr);
  v4.sin_port = htons(path.port);
  std::memcpy(&peer, &v4, sizeof v4);
  return sizeof v4;
}

}  // namespace parlor::platform
