#include "platform/socket.h"

#include <cstring>

#include "platform/libuv/error.h"

namespace parlor::platform {
namespace {

/// The handles of Windows have only 32 bits that matter, and INVALID_SOCKET becomes -1.
int to_non_blocking_handle(SOCKET socket) {
  u_long enabled = 1;
  if (socket != INVALID_SOCKET) ioctlsocket(socket, FIONBIO, &enabled);
  return static_cast<int>(socket);
}

int open_handle(int family, int type) {
  WSADATA winsock{};
  WSAStartup(MAKEWORD(2, 2), &winsock);
  constexpr DWORD flags = WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT;  // An accepted socket gets these too.
  return to_non_blocking_handle(WSASocketW(family, type, 0, nullptr, 0, flags));
}

sockaddr_storage with_wildcard_address(sockaddr_storage local) {
  if (local.ss_family == AF_INET) {
    reinterpret_cast<sockaddr_in*>(&local)->sin_addr = {};
  } else {
    reinterpret_cast<sockaddr_in6*>(&local)->sin6_addr = {};
    reinterpret_cast<sockaddr_in6*>(&local)->sin6_scope_id = 0;
  }
  return local;
}

}  // namespace

std::error_code last_socket_error() { return libuv_error(uv_translate_sys_error(WSAGetLastError())); }

/// Windows lets one program have a port on all addresses, and another have it on one address. The second one then gets
/// the connections to that address. This keeps Parlor from being either of them.
Socket Socket::open_for_listening(const sockaddr_storage& local) {
  const sockaddr_storage wildcard = with_wildcard_address(local);
  const bool is_wildcard = std::memcmp(&local, &wildcard, sizeof local) == 0;
  if (!is_wildcard) {
    const Socket probe(open_handle(local.ss_family, SOCK_STREAM));
    if (probe.is_open()) probe.bind(wildcard);  // The firewall asks nothing, since it never listens.
  }
  Socket opened(open_handle(local.ss_family, SOCK_STREAM));
  // One address needs no such option, with which the last server's connections could keep the port.
  if (opened.is_open() && is_wildcard) opened.set_option(SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
  return opened;
}

Socket Socket::open_for_datagrams(const sockaddr_storage& local) {
  Socket opened(open_handle(local.ss_family, SOCK_DGRAM));
  if (opened.is_open()) opened.set_option(SOL_SOCKET, SO_EXCLUSIVEADDRUSE, 1);
  return opened;
}

Socket Socket::accept_from(sockaddr_storage& peer) const {
  int size = sizeof peer;
  return Socket(to_non_blocking_handle(::accept(handle_, reinterpret_cast<sockaddr*>(&peer), &size)));
}

// A handle's number says nothing about the other handles.
int Socket::files_open_before() const { return 0; }

IoResult Socket::write(std::string_view bytes) const {
  // Windows takes a write of any size while its buffer has room, and so would hide a slow reader for too long.
  constexpr std::size_t max_bytes = 256 << 10;
  bytes = bytes.substr(0, max_bytes);
  return IoResult::from(send(handle_, bytes.data(), static_cast<int>(bytes.size()), 0));
}

void Socket::set_probe_interval(int seconds) const {
  // These are TCP_KEEPIDLE, TCP_KEEPINTVL, TCP_KEEPCNT and TCP_MAXRT, which MinGW's headers lack.
  enum Option { idle_seconds = 3, probe_seconds = 17, probes = 16, retransmit_seconds = 5 };
  set_option(IPPROTO_TCP, idle_seconds, seconds);
  set_option(IPPROTO_TCP, probe_seconds, seconds);
  set_option(IPPROTO_TCP, probes, 2);
  set_option(IPPROTO_TCP, retransmit_seconds, 3 * seconds);
}

void Socket::shut_down_writing() const { shutdown(handle_, SD_SEND); }

void Socket::close() {
  if (is_open()) closesocket(std::exchange(handle_, no_handle));
}

}  // namespace parlor::platform
