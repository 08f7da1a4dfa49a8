#include "net/tls/tls_link.h"

#include "base/log.h"

namespace parlor::net {
namespace {

// The messages of ordinary clients are shorter. A longer one takes several steps.
constexpr std::size_t max_step_bytes = 4 << 10;

}  // namespace

TlsLink::TlsLink(platform::Socket accepted, Endpoint peer, std::shared_ptr<const TlsContext> context,
                 HandshakeQueue& queue, HandshakeCounts& counts)
    : TcpLink(std::move(accepted), std::move(peer)),
      opening_(std::make_unique<Opening>(Opening{queue, counts, std::make_shared<TlsHandshake>(std::move(context))})) {}

Link::Transfer TlsLink::read_some(std::span<char> buffer) {
  if (ssl_) return read_record(buffer);
  if (!open()) return TcpLink::read_some(buffer);  // A closing link discards its input.
  if (opening_->awaits_worker) return {};
  return opening_->result ? apply_step(buffer) : submit_step(buffer);
}

void TlsLink::await_readable() {
  if (opening_ && opening_->awaits_worker) return;  // on_step_done() ends this wait.
  if (std::exchange(read_needs_room_, false) || (opening_ && opening_->result)) {
    read_after_writable();
  } else {
    TcpLink::await_readable();
  }
}

Link::Transfer TlsLink::write_some(std::string_view bytes) {
  if (!ssl_) return failure("the handshake was not finished");
  std::size_t sent = 0;
  ERR_clear_error();
  for (std::size_t record = 0; sent < bytes.size(); sent += record) {
    if (SSL_write_ex(ssl_.get(), &bytes[sent], bytes.size() - sent, &record) == 1) continue;
    const int error = SSL_get_error(ssl_.get(), 0);
    if (error != SSL_ERROR_WANT_WRITE) return failure(error);
    break;
  }
  return {sent, {}};
}

void TlsLink::finish_writing() {
  if (ssl_) {
    // If the socket is full, this notice is lost, but no data is.
    if ((SSL_get_shutdown(ssl_.get()) & SSL_SENT_SHUTDOWN) == 0) SSL_shutdown(ssl_.get());
    ERR_clear_error();
  } else {
    opening_.reset();
    TcpLink::await_readable();  // The socket is not watched while a step waits for a worker.
  }
  TcpLink::finish_writing();
}

Link::Transfer TlsLink::submit_step(std::span<char> buffer) {
  const platform::IoResult peeked = socket().peek(buffer.first(max_step_bytes));
  if (peeked.status != platform::IoResult::Status::ok) return to_transfer(peeked);

  // The pointers are weak, so that a link which ends meanwhile is destroyed on its loop, and its step is skipped.
  const auto step = [&loop = loop(), weak_link = weak_from_this(), weak_handshake = std::weak_ptr(opening_->handshake),
                     input = std::string(buffer.data(), peeked.bytes)] {
    const std::shared_ptr<TlsHandshake> handshake = weak_handshake.lock();
    if (!handshake) return;
    loop.post([weak_link, result = handshake->run_step(input)] {
      if (const auto link = std::static_pointer_cast<TlsLink>(weak_link.lock()))
        link->guard([&] { link->on_step_done(result); });
    });
  };
  const HandshakeQueue::Request request{
      .address = static_cast<ClientKey>(std::hash<std::string>()(address_usage() ? address_usage()->name : host())),
      .throttled = address_usage() != nullptr,
      .first_step = !opening_->begun};
  if (!opening_->queue.submit(request, step)) {
    ++opening_->counts.refused;
    return {0, "TLS: too many handshakes are waiting"};
  }
  opening_->begun = true;
  opening_->awaits_worker = true;
  return {};
}

void TlsLink::on_step_done(const TlsHandshake::Step& step) {
  charge({.cpu_ns = step.cpu_ns});
  if (!open()) return;
  opening_->awaits_worker = false;
  opening_->result = step;
  on_readable();
}

/// This is called again if the socket has no room for all of the output.
Link::Transfer TlsLink::apply_step(std::span<char> buffer) {
  TlsHandshake::Step& step = *opening_->result;
  while (step.used_bytes > 0) {
    Transfer removed = TcpLink::read_some(buffer.first(step.used_bytes));
    if (removed.bytes == 0) return removed;
    step.used_bytes -= removed.bytes;
  }
  Transfer sent = step.output.empty() ? Transfer() : TcpLink::write_some(step.output);
  if (!step.failure.empty()) return failure(step.failure);
  if (!sent.end.empty()) return sent;
  step.output.erase(0, sent.bytes);
  if (!step.output.empty()) return {};

  if (!step.finished) {
    opening_->result.reset();
    return {};
  }
  finish_handshake();
  return read_record(buffer);
}

void TlsLink::finish_handshake() {
  SslPointer ssl = opening_->handshake->take_ssl();
  if (SSL_set_fd(ssl.get(), socket().handle()) != 1) throw std::bad_alloc();
  ++(SSL_session_reused(ssl.get()) == 1 ? opening_->counts.resumed : opening_->counts.full);
  ssl_ = std::move(ssl);
  opening_.reset();
}

/// One record always fits into the loop's buffer. So no data waits inside OpenSSL, where the poller could not see it.
Link::Transfer TlsLink::read_record(std::span<char> buffer) {
  std::size_t bytes = 0;
  ERR_clear_error();
  if (SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &bytes) == 1) return {bytes, {}};
  const int error = SSL_get_error(ssl_.get(), 0);
  read_needs_room_ = error == SSL_ERROR_WANT_WRITE;
  if (error == SSL_ERROR_WANT_READ || read_needs_room_) return {};
  return error == SSL_ERROR_ZERO_RETURN ? Transfer::end_of_input() : failure(error);
}

Link::Transfer TlsLink::failure(int error) const {
  if (error == SSL_ERROR_SYSCALL) return {0, platform::last_socket_error().message()};
  return failure(openssl_cause());
}

Link::Transfer TlsLink::failure(const std::string& cause) const {
  if (!has_sent_frame()) log::info("{} failed at TLS: {}", address(), cause);
  return {0, "TLS: " + cause};
}

}  // namespace parlor::net
