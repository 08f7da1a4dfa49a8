#pragma once

#include "net/cost.h"
#include "net/tls/context.h"

namespace parlor::net {

/// This is the server's side of one TLS handshake. It turns the client's bytes into the server's, and has no socket. So
/// its link can close while a worker runs a step. One thread at a time may use it.
class TlsHandshake {
 public:
  struct Step {
    std::size_t used_bytes = 0;  // The input after these was not read.
    std::string output{};
    bool finished = false;
    std::string failure{};  // If this is set, the output may have an alert that tells the client.
    Nanos cpu_ns = 0;
  };

  explicit TlsHandshake(std::shared_ptr<const TlsContext> context) : context_(std::move(context)) {}

  /// Goes as far as the input allows.
  Step run_step(std::string_view input);
  /// Call this after the step that has finished the handshake.
  SslPointer take_ssl() { return std::move(ssl_); }

 private:
  bool begin();
  Step exchange_bytes(std::string_view input);

  std::shared_ptr<const TlsContext> context_;
  SslPointer ssl_;  // The first step makes it, so a client that sends nothing costs little.
};

}  // namespace parlor::net
