// Windows and macOS take one datagram in each system call. Linux has a faster form of its own.
#include "platform/datagram_socket.h"

#include "platform/libuv/error.h"

namespace parlor::platform {

std::vector<DatagramSocket> DatagramSocket::open(const std::string& address, std::uint16_t port,
                                                 std::size_t /*readers*/) {
  const sockaddr_storage local = Socket::parse(address, port);
  std::vector<DatagramSocket> sockets;
  sockets.push_back(DatagramSocket(local));
  sockets.front().socket_.bind(local);
  return sockets;
}

std::size_t DatagramSocket::receive(std::span<Datagram> datagrams) const {
  std::size_t filled = 0;
  for (std::size_t tries = 0; tries < datagrams.size(); ++tries) {
    Datagram& datagram = datagrams[filled];
    sockaddr_storage peer{};
    socklen_t peer_size = sizeof peer;
    const IoResult read =
        IoResult::from(recvfrom(socket_.handle(), datagram.buffer.data(), static_cast<int>(datagram.buffer.size()), 0,
                                reinterpret_cast<sockaddr*>(&peer), &peer_size));
    if (read.status == IoResult::Status::would_block) break;
    // Windows fails a read for a datagram that is too large, and also when an earlier peer could not be reached.
    const bool has_failed = read.status == IoResult::Status::failed;
    if (has_failed && last_socket_error() != std::errc::message_size) continue;
    datagram.path = to_path(peer);
    datagram.size = has_failed ? datagram.buffer.size() : read.bytes;
    ++filled;
  }
  return filled;
}

void DatagramSocket::send(std::span<const Datagram> datagrams) const {
  for (const Datagram& datagram : datagrams) {
    sockaddr_storage peer{};
    const int peer_size = write_peer(datagram.path, peer);
    sendto(socket_.handle(), datagram.buffer.data(), static_cast<int>(datagram.size), 0,
           reinterpret_cast<const sockaddr*>(&peer), peer_size);
  }
}

}  // namespace parlor::platform
