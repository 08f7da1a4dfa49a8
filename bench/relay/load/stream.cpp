#include "bench/relay/load/stream.h"

#include <arpa/inet.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <unistd.h>

#include <array>

#include "bench/support/program.h"

namespace parlor::bench {
namespace {

/// Linux finds a free port slowly once half of an address's 28,000 are taken.
constexpr std::size_t clients_an_address = 10'000;

void set_option(int socket, int level, int name, const auto& value) {
  checked(setsockopt(socket, level, name, &value, sizeof value), "setsockopt");
}

sockaddr_in loopback(std::size_t host, std::uint16_t port) {
  return {AF_INET, htons(port), {htonl(INADDR_LOOPBACK + static_cast<std::uint32_t>(host))}, {}};
}

/// Whether a call of OpenSSL's did its work, or else needs more from the server.
bool completed(SSL* session, int result) {
  if (result > 0) return true;
  if (SSL_get_error(session, result) == SSL_ERROR_WANT_READ) return false;
  const char* reason = ERR_reason_error_string(ERR_get_error());
  throw std::runtime_error(std::string("TLS: ") + (reason ? reason : "the server closed a connection"));
}

}  // namespace

Stream::Stream(const Endpoint& server, std::size_t client)
    : socket_(checked(::socket(AF_INET, SOCK_STREAM, 0), "socket")) {
  set_option(socket_, IPPROTO_TCP, TCP_NODELAY, 1);
  set_option(socket_, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, 1);
  set_option(socket_, SOL_SOCKET, SO_RCVTIMEO, timeval{10, 0});
  set_option(socket_, SOL_SOCKET, SO_LINGER, linger{1, 0});  // leaves no port in TIME_WAIT
  const sockaddr_in from = loopback(client / clients_an_address, 0);
  const sockaddr_in to = loopback(0, server.port);
  checked(bind(socket_, reinterpret_cast<const sockaddr*>(&from), sizeof from), "bind");
  checked(connect(socket_, reinterpret_cast<const sockaddr*>(&to), sizeof to), "connect");
  if (server.tls) start_tls(server.tls);
}

Stream::~Stream() { close(socket_); }

std::string_view Stream::read() {
  static std::array<char, 65536> buffer;
  const ssize_t received = recv(socket_, buffer.data(), buffer.size(), 0);
  if (received < 0 && errno == EAGAIN) throw std::runtime_error("the server did not answer");
  if (received <= 0) throw std::runtime_error("the server closed a connection");
  const std::string_view bytes(buffer.data(), received);
  return tls_ ? decrypt(bytes) : bytes;
}

bool Stream::send_some(std::string& bytes) {
  if (bytes.empty()) return true;
  const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  if (sent < 0 && errno != EAGAIN) throw std::runtime_error("the server closed a connection");
  if (sent > 0) bytes.erase(0, sent);
  return bytes.empty();
}

// OpenSSL sees only memory, so that the socket is used as it is in clear.
void Stream::start_tls(const std::shared_ptr<TlsContext>& context) {
  tls_ = std::make_unique<Tls>(Tls{context, context->make_session(), context->has_ticket()});
  SSL* session = tls_->session.get();
  SSL_set_mode(session, SSL_MODE_RELEASE_BUFFERS);
  SSL_set_bio(session, BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_connect_state(session);
}

bool Stream::flush_tls() {
  SSL* session = tls_->session.get();
  if (!output_.empty() && completed(session, SSL_do_handshake(session)) &&
      completed(session, SSL_write(session, output_.data(), static_cast<int>(output_.size())))) {
    output_.clear();
  }
  BIO* written = SSL_get_wbio(session);
  if (const int size = BIO_pending(written); size > 0) {
    std::string& records = tls_->records;
    records.resize(records.size() + size);
    BIO_read(written, &records[records.size() - size], size);
  }
  return send_some(tls_->records) && output_.empty();
}

std::string_view Stream::decrypt(std::string_view records) {
  static std::array<char, SSL3_RT_MAX_PLAIN_LENGTH> piece;
  static std::string clear;
  clear.clear();
  SSL* session = tls_->session.get();
  BIO_write(SSL_get_rbio(session), records.data(), static_cast<int>(records.size()));
  for (int size = 0; completed(session, size = SSL_read(session, piece.data(), piece.size()));)
    clear.append(piece.data(), size);
  if (!clear.empty()) tls_->context->check_resumption(session, tls_->has_offered_ticket);
  return clear;
}

}  // namespace parlor::bench
