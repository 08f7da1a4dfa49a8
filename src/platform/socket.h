// This header has non-blocking TCP sockets, and the text form of IP addresses.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

struct sockaddr_storage;

namespace parlor::platform {

/// Returns the 4 or 16 bytes of an IPv4 or IPv6 address. The result is empty if the text is not an address.
std::string ip_to_octets(std::string_view text);
/// Returns the usual text form of an address of 4 or 16 bytes.
std::string ip_to_text(std::string_view octets);

struct SocketAddress {
  std::string octets;
  std::uint16_t port = 0;
};

struct IoResult {
  /// After `failed`, last_socket_error() has the cause.
  enum class Status { ok, would_block, end_of_input, failed };

  /// Takes the result of the system's send() or recv().
  static IoResult from(std::ptrdiff_t result);

  Status status = Status::ok;
  std::size_t bytes = 0;
};

/// Returns why the last operation on a socket failed in this thread. That includes the operations that OpenSSL makes.
std::error_code last_socket_error();

struct Accepted;

/// Owns a TCP socket. No operation blocks.
class Socket {
 public:
  Socket() = default;
  Socket(Socket&& other) noexcept : handle_(std::exchange(other.handle_, no_handle)) {}
  ~Socket() { close(); }

  /// Listens on a numeric address. With port 0 the system picks a port. Throws std::system_error if it fails, and the
  /// code equals std::errc::address_in_use if the port is taken.
  static Socket listen(const std::string& address, std::uint16_t port);
  Accepted accept() const;

  bool is_open() const { return handle_ != no_handle; }
  /// Returns the system's number for the socket, in the type that OpenSSL takes on every system.
  int handle() const { return handle_; }
  /// Throws std::system_error if it fails.
  std::uint16_t local_port() const;
  /// Returns a lower bound on the number of files and sockets that the process had open when it got this socket.
  int files_open_before() const;

  IoResult read(std::span<char> buffer) const;
  /// Reads like read(), but leaves the bytes in the socket.
  IoResult peek(std::span<char> buffer) const;
  IoResult write(std::string_view bytes) const;

  /// Makes the socket send small writes at once.
  void set_no_delay() const;
  /// Makes the socket fail when its peer has not answered for about this long, even if nothing is being sent.
  void set_keep_alive(std::int64_t timeout_ms) const;

  /// Tells the peer that nothing more will be written. The socket can still be read.
  void shut_down_writing() const;
  void close();

 private:
  friend class DatagramSocket;

  static constexpr int no_handle = -1;

  explicit Socket(int handle) : handle_(handle) {}

  bool set_option(int level, int name, int value) const;

  // These two throw std::system_error if they fail.
  static sockaddr_storage parse(const std::string& address, std::uint16_t port);
  void bind(const sockaddr_storage& local) const;

  // Each system has its own form of the following functions. After a failure, the new socket is not open.
  static Socket open_for_listening(const sockaddr_storage& local);
  static Socket open_for_datagrams(const sockaddr_storage& local);
  Socket accept_from(sockaddr_storage& peer) const;
  /// The socket then fails after three such intervals without an answer.
  void set_probe_interval(int seconds) const;

  int handle_ = no_handle;
};

struct Accepted {
  Socket socket{};  // It is not open if no connection was accepted.
  SocketAddress peer{};
  /// This is set if the system has run out of files or memory, so that trying again at once would fail too.
  std::error_code shortage{};
};

}  // namespace parlor::platform
