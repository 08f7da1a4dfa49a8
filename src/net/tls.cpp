#include "net/tls.h"

#include <openssl/err.h>
#include <openssl/pem.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>

#include <fstream>
#include <sstream>

#include "base/failure.h"
#include "base/log.h"
#include "net/periodic.h"
#include "net/tcp_link.h"

namespace parlor::net {
namespace {

/// Returns the first error in this thread's OpenSSL queue, and empties the queue.
std::string openssl_cause() {
  const unsigned long error = ERR_get_error();
  ERR_clear_error();
  if (ERR_SYSTEM_ERROR(error)) return std::generic_category().message(ERR_GET_REASON(error));
  const char* reason = ERR_reason_error_string(error);
  return reason ? reason : "unknown error";
}

class TlsLink final : public TcpLink {
 public:
  TlsLink(platform::Socket accepted, Endpoint peer, SSL_CTX& context)
      : TcpLink(std::move(accepted), std::move(peer)), ssl_(SSL_new(&context), SSL_free) {
    if (!ssl_ || SSL_set_fd(ssl_.get(), socket().handle()) != 1) throw std::bad_alloc();
    SSL_set_accept_state(ssl_.get());
  }

 private:
  /// Reads one record, which always fits into the loop's buffer. So no data waits inside OpenSSL, where the poller
  /// could not see it.
  Transfer read_some(std::span<char> buffer) override {
    std::size_t bytes = 0;
    ERR_clear_error();
    if (SSL_read_ex(ssl_.get(), buffer.data(), buffer.size(), &bytes) == 1) return {bytes, {}};
    const int error = SSL_get_error(ssl_.get(), 0);
    read_needs_room_ = error == SSL_ERROR_WANT_WRITE;
    if (error == SSL_ERROR_WANT_READ || read_needs_room_) return {};
    return error == SSL_ERROR_ZERO_RETURN ? Transfer::end_of_input() : failure(error);
  }

  void await_readable() override {
    if (std::exchange(read_needs_room_, false)) {
      read_after_writable();
    } else {
      TcpLink::await_readable();
    }
  }

  Transfer write_some(std::string_view bytes) override {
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

  void finish_writing() override {
    // If the socket is full, this notice is lost, but no data is.
    if ((SSL_get_shutdown(ssl_.get()) & SSL_SENT_SHUTDOWN) == 0) SSL_shutdown(ssl_.get());
    ERR_clear_error();
    TcpLink::finish_writing();
  }

  Transfer failure(int error) const {
    if (error == SSL_ERROR_SYSCALL) return {0, platform::last_socket_error().message()};
    const std::string cause = error == SSL_ERROR_SSL ? openssl_cause() : "the handshake was not finished";
    if (!has_sent_frame()) log::info("{} failed at TLS: {}", address(), cause);
    return {0, "TLS: " + cause};
  }

  std::unique_ptr<SSL, decltype(&SSL_free)> ssl_;
  bool read_needs_room_ = false;  // A read has to write the server's part of the handshake first.
};

/// Without this callback, OpenSSL would ask for a passphrase on the terminal.
int give_no_passphrase(char* /*buffer*/, int /*size*/, int /*writing*/, void* /*data*/) { return -1; }

std::unique_ptr<EVP_PKEY, decltype(&EVP_PKEY_free)> read_key(const std::filesystem::path& file) {
  const std::unique_ptr<BIO, decltype(&BIO_free)> input(BIO_new_file(file.c_str(), "r"), BIO_free);
  return {input ? PEM_read_bio_PrivateKey(input.get(), nullptr, give_no_passphrase, nullptr) : nullptr, EVP_PKEY_free};
}

/// Returns whether the key belongs to a later certificate of the chain instead of the first. Certificates of
/// authorities are not considered.
bool is_out_of_order(SSL_CTX* context, const EVP_PKEY* key) {
  const auto has_key = [key](const X509* owner) { return EVP_PKEY_eq(X509_get0_pubkey(owner), key) == 1; };
  if (has_key(SSL_CTX_get0_certificate(context))) return false;
  STACK_OF(X509)* later = nullptr;
  SSL_CTX_get0_chain_certs(context, &later);
  for (int index = 0; index < sk_X509_num(later); ++index) {
    X509* certificate = sk_X509_value(later, index);
    if (has_key(certificate) && X509_check_ca(certificate) == 0) return true;
  }
  return false;
}

std::shared_ptr<SSL_CTX> make_context(const std::filesystem::path& certificate, const std::filesystem::path& key) {
  std::shared_ptr<SSL_CTX> owned(SSL_CTX_new(TLS_server_method()), SSL_CTX_free);
  SSL_CTX* context = owned.get();
  if (!context) throw std::runtime_error("TLS: " + openssl_cause());
  SSL_CTX_set_min_proto_version(context, TLS1_2_VERSION);
  // Frames carry their own length, so a stream that is cut short cannot pass for a whole one.
  SSL_CTX_set_options(context, SSL_OP_NO_RENEGOTIATION | SSL_OP_IGNORE_UNEXPECTED_EOF);
  SSL_CTX_set_mode(context,
                   SSL_MODE_ENABLE_PARTIAL_WRITE | SSL_MODE_ACCEPT_MOVING_WRITE_BUFFER | SSL_MODE_RELEASE_BUFFERS);
  // With automatic retries, a stream of key updates could keep one read from returning.
  SSL_CTX_clear_mode(context, SSL_MODE_AUTO_RETRY);
  // TLS sessions are never resumed. A cache would grow with every visitor, and OpenSSL never changes the key of its
  // tickets.
  SSL_CTX_set_session_cache_mode(context, SSL_SESS_CACHE_OFF);
  SSL_CTX_set_options(context, SSL_OP_NO_TICKET);
  SSL_CTX_set_num_tickets(context, 0);
  SSL_CTX_set_default_passwd_cb(context, give_no_passphrase);

  const auto refuse = [](const std::filesystem::path& file, std::string_view expected) {
    throw std::runtime_error(fmt::format("{}: expected {} (OpenSSL: {})", file.string(), expected, openssl_cause()));
  };
  if (SSL_CTX_use_certificate_chain_file(context, certificate.c_str()) != 1)
    refuse(certificate, "tls.certificate in PEM, the server's own first, with a key of ordinary strength");
  const auto private_key = read_key(key);
  if (private_key && is_out_of_order(context, private_key.get())) {
    throw std::runtime_error(certificate.string() +
                             ": the chain of tls.certificate is in the wrong order; put the server's own certificate "
                             "first, and each issuer after it");
  }
  if (!private_key || SSL_CTX_use_PrivateKey(context, private_key.get()) != 1 ||
      SSL_CTX_check_private_key(context) != 1)
    refuse(key, "tls.key in PEM, with no passphrase, and matching the certificate");
  if (X509_cmp_current_time(X509_get0_notAfter(SSL_CTX_get0_certificate(context))) < 0)
    log::warning("the certificate {} has expired, so clients will refuse it", certificate.string());
  return owned;
}

}  // namespace

Tls::Tls(std::filesystem::path certificate, std::filesystem::path key)
    : certificate_(std::move(certificate)), key_(std::move(key)), tried_(read_files()), seen_(tried_) {
  load();
  reloader_ = repeat(std::chrono::milliseconds(500), [this] { reload_if_changed(); });
}

std::shared_ptr<Link> Tls::make_link(platform::Socket socket, Endpoint peer) const {
  const std::scoped_lock lock(mutex_);
  return std::make_shared<TlsLink>(std::move(socket), std::move(peer), *context_);
}

std::string Tls::read_files() const {
  std::ostringstream bytes;
  bytes << std::ifstream(certificate_).rdbuf() << std::ifstream(key_).rdbuf();
  return bytes.str();
}

void Tls::load() {
  std::shared_ptr<SSL_CTX> context = make_context(certificate_, key_);
  const std::scoped_lock lock(mutex_);
  context_.swap(context);
}

void Tls::reload_if_changed() {
  const std::string bytes = read_files();
  if (std::exchange(seen_, bytes) != bytes) return;  // The other file may be about to change too.
  if (std::exchange(tried_, bytes) == bytes) return;
  if (const std::optional<std::string> failure = failure_of([this] { load(); })) {
    log::error("the old certificate stays in use: {}", *failure);
  } else {
    log::info("reloaded the certificate");
  }
}

}  // namespace parlor::net
