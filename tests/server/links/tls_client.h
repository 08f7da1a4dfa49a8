#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <string>

#include "support/socket.h"

namespace parlor::test {

/// A TLS client whose handshake a test can stop halfway. It does not check the certificate.
class TlsClient {
 public:
  using Ticket = std::shared_ptr<SSL_SESSION>;

  TlsClient(std::uint16_t port, int version, const Ticket& ticket = nullptr);

  /// Returns what the client would send next, without sending it. The first call gives the ClientHello.
  std::string take_output();
  void send_hello() { socket.write(take_output()); }
  /// Goes on until the client has nothing more to wait for. Its last bytes may still be unsent. Throws Closed.
  void finish_handshake();
  /// Finishes the handshake first, and sends its last bytes together with these.
  void write(std::string_view bytes);
  std::string read(std::size_t count);

  bool resumed() const { return SSL_session_reused(ssl_.get()) == 1; }
  /// In TLS 1.3, the ticket has arrived once some data has.
  Ticket ticket() const { return {SSL_SESSION_dup(SSL_get_session(ssl_.get())), SSL_SESSION_free}; }

  Socket socket;

 private:
  void receive_record(int last_result);

  std::unique_ptr<SSL, decltype(&SSL_free)> ssl_{nullptr, SSL_free};
};

}  // namespace parlor::test
