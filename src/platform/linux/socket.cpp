#include "platform/socket.h"

#include <arpa/inet.h>
#include <netdb.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <sys/socket.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <memory>

#include "platform/linux/descriptor.h"

namespace parlor::platform {
namespace {

int set_option(int socket, int level, int name, int value) {
  return setsockopt(socket, level, name, &value, sizeof value);
}

SocketAddress to_socket_address(const sockaddr_storage& address) {
  const auto convert = [](const auto& host, in_port_t port) {
    return SocketAddress{std::string(reinterpret_cast<const char*>(&host), sizeof host), ntohs(port)};
  };
  const auto* v4 = reinterpret_cast<const sockaddr_in*>(&address);
  const auto* v6 = reinterpret_cast<const sockaddr_in6*>(&address);
  return address.ss_family == AF_INET ? convert(v4->sin_addr, v4->sin_port) : convert(v6->sin6_addr, v6->sin6_port);
}

IoResult to_io_result(ssize_t result) {
  if (result >= 0) return {IoResult::Status::ok, static_cast<std::size_t>(result)};
  return {errno == EAGAIN ? IoResult::Status::would_block : IoResult::Status::failed};
}

IoResult receive(int socket, std::span<char> buffer, int flags) {
  const ssize_t result = recv(socket, buffer.data(), buffer.size(), flags);
  if (result == 0) return {IoResult::Status::end_of_input};
  return to_io_result(result);
}

}  // namespace

std::string ip_to_octets(std::string_view text) {
  if (text.find('\0') != std::string_view::npos) return {};
  const bool is_v6 = text.find(':') != std::string_view::npos;
  std::string octets(is_v6 ? sizeof(in6_addr) : sizeof(in_addr), '\0');
  if (inet_pton(is_v6 ? AF_INET6 : AF_INET, std::string(text).c_str(), octets.data()) != 1) return {};
  return octets;
}

std::string ip_to_text(std::string_view octets) {
  std::array<char, sizeof(in6_addr)> address{};
  octets.copy(address.data(), address.size());
  std::array<char, INET6_ADDRSTRLEN> text{};
  return inet_ntop(octets.size() == sizeof(in_addr) ? AF_INET : AF_INET6, address.data(), text.data(), text.size());
}

std::error_code last_socket_error() { return {errno, std::generic_category()}; }

Socket Socket::listen(const std::string& address, std::uint16_t port) {
  addrinfo hints{};
  hints.ai_flags = AI_NUMERICHOST | AI_NUMERICSERV;
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* found = nullptr;
  if (getaddrinfo(address.c_str(), std::to_string(port).c_str(), &hints, &found) != 0)
    throw std::system_error(std::make_error_code(std::errc::address_not_available));
  const std::unique_ptr<addrinfo, decltype(&freeaddrinfo)> local(found, freeaddrinfo);

  Socket listening(checked(socket(local->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0)));
  checked(set_option(listening.handle_, SOL_SOCKET, SO_REUSEADDR, 1));
  if (local->ai_family == AF_INET6) checked(set_option(listening.handle_, IPPROTO_IPV6, IPV6_V6ONLY, 1));
  checked(bind(listening.handle_, local->ai_addr, local->ai_addrlen));
  checked(::listen(listening.handle_, SOMAXCONN));
  return listening;
}

Accepted Socket::accept() const {
  sockaddr_storage peer{};
  socklen_t size = sizeof peer;
  const int accepted = accept4(handle_, reinterpret_cast<sockaddr*>(&peer), &size, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (accepted >= 0) return {Socket(accepted), to_socket_address(peer)};
  if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM)
    return {.shortage = last_socket_error()};
  return {};  // Either no connection is waiting, or the error concerns only one connection.
}

std::uint16_t Socket::local_port() const {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  checked(getsockname(handle_, reinterpret_cast<sockaddr*>(&address), &size));
  return to_socket_address(address).port;
}

// Linux always gives out the lowest free descriptor, so all lower ones were in use.
int Socket::files_open_before() const { return handle_; }

IoResult Socket::read(std::span<char> buffer) const { return receive(handle_, buffer, 0); }

IoResult Socket::peek(std::span<char> buffer) const { return receive(handle_, buffer, MSG_PEEK); }

IoResult Socket::write(std::string_view bytes) const {
  return to_io_result(send(handle_, bytes.data(), bytes.size(), MSG_NOSIGNAL));
}

void Socket::set_no_delay() const { set_option(handle_, IPPROTO_TCP, TCP_NODELAY, 1); }

void Socket::set_keep_alive(std::int64_t timeout_ms) const {
  constexpr std::int64_t max_seconds = 32'767;  // Linux refuses a longer interval.
  const auto seconds = static_cast<int>(std::clamp<std::int64_t>(timeout_ms / 3000, 1, max_seconds));
  set_option(handle_, SOL_SOCKET, SO_KEEPALIVE, 1);
  set_option(handle_, IPPROTO_TCP, TCP_KEEPIDLE, seconds);
  set_option(handle_, IPPROTO_TCP, TCP_KEEPINTVL, seconds);
  // Unlike a limit on the number of probes, this timeout also covers data that is never acknowledged.
  set_option(handle_, IPPROTO_TCP, TCP_USER_TIMEOUT, 3 * seconds * 1000);
}

void Socket::shut_down_writing() const { shutdown(handle_, SHUT_WR); }

void Socket::close() {
  if (is_open()) ::close(std::exchange(handle_, no_handle));
}

}  // namespace parlor::platform
