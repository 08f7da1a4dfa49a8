#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "bench/relay/load/tls_context.h"

namespace parlor::bench {

/// A port of 127.0.0.1.
struct Endpoint {
  std::uint16_t port;
  std::shared_ptr<TlsContext> tls;  // null for a port in clear
};

/// The bytes of one TCP connection, in clear or under TLS. Whatever fails, throws.
class Stream {
 public:
  /// The client's number picks its source address, since one address has too few ports for a crowd.
  Stream(const Endpoint& server, std::size_t client);
  ~Stream();
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  int socket() const { return socket_; }

  /// What `flush` will send.
  std::string& output() { return output_; }
  /// Never waits. True when nothing is left to send.
  bool flush() { return tls_ ? flush_tls() : send_some(output_); }

  /// Reads the socket once, waiting up to 10 s if it has nothing. The bytes last until any stream's next read, and are
  /// none if TLS needs more.
  std::string_view read();

 private:
  struct Tls {
    std::shared_ptr<TlsContext> context;
    TlsContext::Session session;
    bool has_offered_ticket;
    std::string records{};  // encrypted, and not yet sent
  };

  void start_tls(const std::shared_ptr<TlsContext>& context);
  bool flush_tls();
  std::string_view decrypt(std::string_view records);
  bool send_some(std::string& bytes);

  int socket_;
  std::string output_;
  std::unique_ptr<Tls> tls_;
};

}  // namespace parlor::bench
