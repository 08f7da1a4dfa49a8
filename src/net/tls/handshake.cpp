#include "net/tls/handshake.h"

#include "platform/clock.h"

namespace parlor::net {

TlsHandshake::Step TlsHandshake::run_step(std::string_view input) {
  const Nanos cpu_before = platform::thread_cpu_ns();
  ERR_clear_error();
  Step step = ssl_ || begin() ? exchange_bytes(input) : Step{.failure = openssl_cause()};
  step.cpu_ns = platform::thread_cpu_ns() - cpu_before;
  return step;
}

bool TlsHandshake::begin() {
  ssl_ = context_->make_ssl();
  if (!ssl_) return false;
  SSL_set_accept_state(ssl_.get());
  SSL_set_bio(ssl_.get(), BIO_new(BIO_s_mem()), BIO_new(BIO_s_mem()));
  return SSL_get_rbio(ssl_.get()) && SSL_get_wbio(ssl_.get());
}

TlsHandshake::Step TlsHandshake::exchange_bytes(std::string_view input) {
  BIO* received = SSL_get_rbio(ssl_.get());
  if (BIO_write(received, input.data(), static_cast<int>(input.size())) <= 0) return {.failure = openssl_cause()};

  Step step;
  const int result = SSL_do_handshake(ssl_.get());
  switch (SSL_get_error(ssl_.get(), result)) {
    case SSL_ERROR_NONE: step.finished = true; break;
    case SSL_ERROR_WANT_READ: break;
    case SSL_ERROR_SSL: step.failure = openssl_cause(); break;
    default: step.failure = "the handshake was not finished";
  }

  // OpenSSL reads no further than the record that it needs, so what follows the handshake is left over.
  step.used_bytes = input.size() - BIO_ctrl_pending(received);
  BIO_reset(received);
  BIO* written = SSL_get_wbio(ssl_.get());
  step.output.resize(BIO_ctrl_pending(written));
  BIO_read(written, step.output.data(), static_cast<int>(step.output.size()));
  return step;
}

}  // namespace parlor::net
