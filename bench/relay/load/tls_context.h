#pragma once

#include <openssl/ssl.h>

#include <memory>
#include <string>

namespace parlor::bench {

/// What the TLS clients of one run share. The certificate goes unchecked, which is the same work for the server.
class TlsContext {
 public:
  using Session = std::unique_ptr<SSL, decltype(&SSL_free)>;

  /// The group of the key exchange decides much of the cost, and its default differs between systems. So it is named.
  /// With `resumes`, each client offers the last ticket that any of them has got.
  TlsContext(const std::string& version, const std::string& group, bool resumes);
  TlsContext(const TlsContext&) = delete;
  TlsContext& operator=(const TlsContext&) = delete;

  Session make_session() const;
  bool has_ticket() const { return ticket_ != nullptr; }
  /// Call this once data has arrived. It throws if full handshakes would be counted as resumed ones.
  void check_resumption(const SSL* session, bool has_offered_ticket) const;

 private:
  using Ticket = std::unique_ptr<SSL_SESSION, decltype(&SSL_SESSION_free)>;

  static int keep_ticket(SSL* session, SSL_SESSION* ticket);

  std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context_{SSL_CTX_new(TLS_client_method()), SSL_CTX_free};
  bool resumes_;
  Ticket ticket_{nullptr, SSL_SESSION_free};
};

}  // namespace parlor::bench
