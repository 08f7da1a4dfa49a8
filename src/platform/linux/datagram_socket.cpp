#include "platform/datagram_socket.h"

#include <linux/filter.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <cerrno>
#include <cstring>

namespace parlor::platform {
namespace {

/// What the header of one datagram points to.
struct HeaderParts {
  sockaddr_storage peer;
  iovec bytes;
  alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(in6_pktinfo))> control;

  msghdr make_header() {
    return {.msg_name = &peer,
            .msg_namelen = sizeof peer,
            .msg_iov = &bytes,
            .msg_iovlen = 1,
            .msg_control = control.data(),
            .msg_controllen = control.size(),
            .msg_flags = 0};
  }
};

void read_local_address(const msghdr& header, Path& path) {
  const cmsghdr* control = CMSG_FIRSTHDR(&header);
  if (!control) return;
  if (path.is_v6) {
    std::memcpy(path.local.data(), CMSG_DATA(control) + offsetof(in6_pktinfo, ipi6_addr), sizeof(in6_addr));
  } else {
    std::memcpy(path.local.data(), CMSG_DATA(control) + offsetof(in_pktinfo, ipi_spec_dst), sizeof(in_addr));
  }
}

void write_control(msghdr& header, int level, int type, const auto& value) {
  header.msg_controllen = CMSG_SPACE(sizeof value);
  std::memset(header.msg_control, 0, header.msg_controllen);
  auto* control = static_cast<cmsghdr*>(header.msg_control);
  control->cmsg_len = CMSG_LEN(sizeof value);
  control->cmsg_level = level;
  control->cmsg_type = type;
  std::memcpy(CMSG_DATA(control), &value, sizeof value);
}

void write_local_address(msghdr& header, const Path& path) {
  if (path.is_v6) {
    in6_pktinfo source{};
    std::memcpy(&source.ipi6_addr, path.local.data(), sizeof source.ipi6_addr);
    write_control(header, IPPROTO_IPV6, IPV6_PKTINFO, source);
  } else {
    in_pktinfo source{};
    std::memcpy(&source.ipi_spec_dst, path.local.data(), sizeof source.ipi_spec_dst);
    write_control(header, IPPROTO_IP, IP_PKTINFO, source);
  }
}

/// If the system refuses, it chooses a socket by the peer's address, which only costs time.
void choose_socket_by_first_byte(const Socket& socket) {
  std::array<sock_filter, 2> code{{{BPF_LD | BPF_B | BPF_ABS, 0, 0, 0}, {BPF_RET | BPF_A, 0, 0, 0}}};
  const sock_fprog program{code.size(), code.data()};
  setsockopt(socket.handle(), SOL_SOCKET, SO_ATTACH_REUSEPORT_CBPF, &program, sizeof program);
}

}  // namespace

std::vector<DatagramSocket> DatagramSocket::open(const std::string& address, std::uint16_t port, std::size_t readers) {
  std::vector<DatagramSocket> sockets;
  while (sockets.size() < readers) {
    const sockaddr_storage local = Socket::parse(address, port);
    DatagramSocket added(local);
    const Socket& socket = added.socket_;
    if (added.is_v6_) {
      socket.set_option(IPPROTO_IPV6, IPV6_RECVPKTINFO, 1);
    } else {
      socket.set_option(IPPROTO_IP, IP_PKTINFO, 1);
    }
    // The first socket shares its port only once it is bound. So it fails if another program has that port.
    if (!sockets.empty()) socket.set_option(SOL_SOCKET, SO_REUSEPORT, 1);
    socket.bind(local);
    if (sockets.empty() && readers > 1) socket.set_option(SOL_SOCKET, SO_REUSEPORT, 1);
    port = socket.local_port();
    sockets.push_back(std::move(added));
  }
  if (readers > 1) choose_socket_by_first_byte(sockets.back().socket_);
  return sockets;
}

std::size_t DatagramSocket::receive(std::span<Datagram> datagrams) const {
  std::array<HeaderParts, max_batch> parts;
  std::array<mmsghdr, max_batch> headers;
  for (std::size_t index = 0; index < datagrams.size(); ++index) {
    parts[index].bytes = {datagrams[index].buffer.data(), datagrams[index].buffer.size()};
    headers[index].msg_hdr = parts[index].make_header();
  }
  const int filled = recvmmsg(socket_.handle(), headers.data(), static_cast<unsigned>(datagrams.size()), 0, nullptr);
  for (int index = 0; index < filled; ++index) {
    datagrams[index].size = headers[index].msg_len;
    datagrams[index].path = to_path(parts[index].peer);
    read_local_address(headers[index].msg_hdr, datagrams[index].path);
  }
  return filled > 0 ? filled : 0;
}

void DatagramSocket::send(std::span<const Datagram> datagrams) const {
  std::array<HeaderParts, max_batch> parts;
  std::array<mmsghdr, max_batch> headers;
  for (std::size_t index = 0; index < datagrams.size(); ++index) {
    const Datagram& datagram = datagrams[index];
    parts[index].bytes = {const_cast<char*>(datagram.buffer.data()), datagram.size};
    msghdr& header = headers[index].msg_hdr = parts[index].make_header();
    header.msg_namelen = write_peer(datagram.path, parts[index].peer);
    write_local_address(header, datagram.path);
  }
  for (std::size_t done = 0; done < datagrams.size();) {
    const int sent = sendmmsg(socket_.handle(), &headers[done], static_cast<unsigned>(datagrams.size() - done), 0);
    if (sent < 0 && errno == EAGAIN) return;
    done += sent > 0 ? sent : 1;  // A peer that cannot be reached must not cost the others their datagrams.
  }
}

}  // namespace parlor::platform
