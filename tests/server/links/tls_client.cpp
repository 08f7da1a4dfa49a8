#include "server/links/tls_client.h"

#include <openssl/err.h>

#include <ctime>

namespace parlor::test {

TlsClient::TlsClient(std::uint16_t port, int version, const Ticket& ticket) : socket(port) {
  const std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context(SSL_CTX_new(TLS_client_method()), SSL_CTX_free);
  ssl_.reset(SSL_new(context.get()));
  SSL_set_min_proto_version(ssl_.get(), version);
  SSL_set_max_proto_version(ssl_.get(), version);
  SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  SSL_set_connect_state(ssl_.get());
  if (ticket) {
    const Ticket copy(SSL_SESSION_dup(ticket.get()), SSL_SESSION_free);
    // The client must offer even an expired ticket, so that the server is the one that refuses it.
    SSL_SESSION_set_time(copy.get(), std::time(nullptr));
    SSL_set_session(ssl_.get(), copy.get());
  }
  SSL_do_handshake(ssl_.get());
}

std::string TlsClient::take_output() {
  BIO* written = SSL_get_wbio(ssl_.get());
  std::string bytes(BIO_ctrl_pending(written), '\0');
  BIO_read(written, bytes.data(), static_cast<int>(bytes.size()));
  return bytes;
}

void TlsClient::finish_handshake() {
  ERR_clear_error();
  for (int result = 0; (result = SSL_do_handshake(ssl_.get())) != 1;) receive_record(result);
}

void TlsClient::write(std::string_view bytes) {
  finish_handshake();
  SSL_write(ssl_.get(), bytes.data(), static_cast<int>(bytes.size()));
  socket.write(take_output());
}

std::string TlsClient::read(std::size_t count) {
  std::string bytes(count, '\0');
  for (std::size_t have = 0; have < count;) {
    const int result = SSL_read(ssl_.get(), &bytes[have], static_cast<int>(count - have));
    if (result > 0) {
      have += result;
    } else {
      receive_record(result);
    }
  }
  return bytes;
}

void TlsClient::receive_record(int last_result) {
  if (SSL_get_error(ssl_.get(), last_result) != SSL_ERROR_WANT_READ) throw Closed();
  socket.write(take_output());
  std::string record = socket.read(SSL3_RT_HEADER_LENGTH);
  record += socket.read(static_cast<unsigned char>(record[3]) * 256U + static_cast<unsigned char>(record[4]));
  BIO_write(SSL_get_rbio(ssl_.get()), record.data(), static_cast<int>(record.size()));
}

}  // namespace parlor::test
