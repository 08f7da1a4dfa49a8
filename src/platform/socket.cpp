// These operations are the same on every system, whose own headers for sockets come with uv.h.
#include "platform/socket.h"

#include <algorithm>
#include <array>
#include <memory>

#include "platform/libuv/error.h"

namespace parlor::platform {
namespace {

SocketAddress to_socket_address(const sockaddr_storage& address) {
  const auto convert = [](const auto& host, std::uint16_t port) {
    return SocketAddress{std::string(reinterpret_cast<const char*>(&host), sizeof host), ntohs(port)};
  };
  const auto* v4 = reinterpret_cast<const sockaddr_in*>(&address);
  const auto* v6 = reinterpret_cast<const sockaddr_in6*>(&address);
  return address.ss_family == AF_INET ? convert(v4->sin_addr, v4->sin_port) : convert(v6->sin6_addr, v6->sin6_port);
}

void expect_success(bool succeeded) {
  if (!succeeded) throw std::system_error(last_socket_error());
}

IoResult receive(int socket, std::span<char> buffer, int flags) {
  const auto result = recv(socket, buffer.data(), static_cast<int>(buffer.size()), flags);
  if (result == 0) return {IoResult::Status::end_of_input};
  return IoResult::from(result);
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

IoResult IoResult::from(std::ptrdiff_t result) {
  if (result >= 0) return {Status::ok, static_cast<std::size_t>(result)};
  return {last_socket_error() == std::errc::operation_would_block ? Status::would_block : Status::failed};
}

sockaddr_storage Socket::parse(const std::string& address, std::uint16_t port) {
  sockaddr_storage local{};
  const bool is_address = uv_ip4_addr(address.c_str(), port, reinterpret_cast<sockaddr_in*>(&local)) == 0 ||
                          uv_ip6_addr(address.c_str(), port, reinterpret_cast<sockaddr_in6*>(&local)) == 0;
  if (!is_address) throw std::system_error(libuv_error(UV_EADDRNOTAVAIL));
  return local;
}

Socket Socket::listen(const std::string& address, std::uint16_t port) {
  const sockaddr_storage local = parse(address, port);
  Socket listening = open_for_listening(local);
  expect_success(listening.is_open());
  listening.bind(local);
  expect_success(::listen(listening.handle_, SOMAXCONN) == 0);
  return listening;
}

void Socket::bind(const sockaddr_storage& local) const {
  const bool is_v6 = local.ss_family == AF_INET6;
  if (is_v6) expect_success(set_option(IPPROTO_IPV6, IPV6_V6ONLY, 1));
  const socklen_t size = is_v6 ? sizeof(sockaddr_in6) : sizeof(sockaddr_in);
  expect_success(::bind(handle_, reinterpret_cast<const sockaddr*>(&local), size) == 0);
}

Accepted Socket::accept() const {
  constexpr std::array shortages{std::errc::too_many_files_open, std::errc::too_many_files_open_in_system,
                                 std::errc::no_buffer_space, std::errc::not_enough_memory};
  sockaddr_storage peer{};
  if (Socket accepted = accept_from(peer); accepted.is_open()) return {std::move(accepted), to_socket_address(peer)};
  const std::error_code error = last_socket_error();
  if (std::ranges::any_of(shortages, [&](std::errc shortage) { return error == shortage; })) return {.shortage = error};
  return {};  // Either no connection is waiting, or the error concerns only one connection.
}

std::uint16_t Socket::local_port() const {
  sockaddr_storage address{};
  socklen_t size = sizeof address;
  expect_success(getsockname(handle_, reinterpret_cast<sockaddr*>(&address), &size) == 0);
  return to_socket_address(address).port;
}

IoResult Socket::read(std::span<char> buffer) const { return receive(handle_, buffer, 0); }

IoResult Socket::peek(std::span<char> buffer) const { return receive(handle_, buffer, MSG_PEEK); }

void Socket::set_no_delay() const { set_option(IPPROTO_TCP, TCP_NODELAY, 1); }

void Socket::set_keep_alive(std::int64_t timeout_ms) const {
  constexpr std::int64_t max_seconds = 32'767;  // Linux refuses a longer interval.
  set_option(SOL_SOCKET, SO_KEEPALIVE, 1);
  set_probe_interval(static_cast<int>(std::clamp<std::int64_t>(timeout_ms / 3000, 1, max_seconds)));
}

bool Socket::set_option(int level, int name, int value) const {
  return setsockopt(handle_, level, name, reinterpret_cast<const char*>(&value), sizeof value) == 0;
}

}  // namespace parlor::platform
