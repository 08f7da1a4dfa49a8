#pragma once

#include <chrono>
#include <filesystem>

#include "net/tls/openssl.h"
#include "net/tls/ticket_keys.h"

namespace parlor::net {

/// Holds what the handshakes with one certificate share. Any thread may use it.
///
/// The ticket keys belong here because a resumed handshake shows no certificate. A certificate may be replaced because
/// its key was stolen, so no session that began with it may be resumed afterwards.
class TlsContext {
 public:
  /// Reads the two PEM files. Throws std::runtime_error, whose message names the file and the cause.
  TlsContext(const std::filesystem::path& certificate, const std::filesystem::path& key,
             std::chrono::seconds ticket_lifetime);

  /// Returns the server's side of a new connection, or null if memory is short. The context must exist until the
  /// handshake has ended.
  SslPointer make_ssl() const { return SslPointer(SSL_new(context_.get())); }
  void rotate_ticket_keys() { ticket_keys_.rotate(); }

 private:
  TicketKeys ticket_keys_;
  std::unique_ptr<SSL_CTX, decltype(&SSL_CTX_free)> context_;
};

}  // namespace parlor::net
