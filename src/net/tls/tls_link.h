#pragma once

#include "net/tcp_link.h"
#include "net/tls/handshake.h"
#include "net/tls/handshake_counts.h"
#include "net/tls/handshake_queue.h"

namespace parlor::net {

/// This is a link whose bytes are encrypted. Its handshake runs on workers, and everything after that on its loop.
///
/// For each step of the handshake, the link gives a worker a copy of the bytes that wait in the socket. It does not
/// watch the socket until the result has come back. Then it removes the bytes that the step has used, and writes the
/// step's output. A worker never uses the link or the socket, and does not keep them alive.
class TlsLink final : public TcpLink {
 public:
  TlsLink(platform::Socket accepted, Endpoint peer, std::shared_ptr<const TlsContext> context, HandshakeQueue& queue,
          HandshakeCounts& counts);

 private:
  /// Holds what the link needs only during its handshake.
  struct Opening {
    HandshakeQueue& queue;
    HandshakeCounts& counts;
    std::shared_ptr<TlsHandshake> handshake;
    bool begun = false;
    bool awaits_worker = false;
    std::optional<TlsHandshake::Step> result{};  // It is kept until its output is written.
  };

  Transfer read_some(std::span<char> buffer) override;
  void await_readable() override;
  Transfer write_some(std::string_view bytes) override;
  void finish_writing() override;

  Transfer submit_step(std::span<char> buffer);
  void on_step_done(const TlsHandshake::Step& step);
  Transfer apply_step(std::span<char> buffer);
  void finish_handshake();
  Transfer read_record(std::span<char> buffer);
  Transfer failure(int error) const;
  Transfer failure(const std::string& cause) const;

  // The link has the first of these during its handshake, and the second after it. It has neither if it began to close
  // during the handshake.
  std::unique_ptr<Opening> opening_;
  SslPointer ssl_;
  bool read_needs_room_ = false;  // OpenSSL has to write before it can read on.
};

}  // namespace parlor::net
