#include "bench/relay/load/tls_context.h"

#include <stdexcept>

namespace parlor::bench {

TlsContext::TlsContext(const std::string& version, const std::string& group, bool resumes) : resumes_(resumes) {
  if (version != "1.3" && version != "1.2") throw std::runtime_error("tls_version is 1.3 or 1.2");
  SSL_CTX_set_max_proto_version(context_.get(), version == "1.3" ? TLS1_3_VERSION : TLS1_2_VERSION);
  if (SSL_CTX_set1_groups_list(context_.get(), group.c_str()) != 1)
    throw std::runtime_error("OpenSSL has no group named " + group);
  if (!resumes) return;
  SSL_CTX_set_app_data(context_.get(), this);
  SSL_CTX_set_session_cache_mode(context_.get(), SSL_SESS_CACHE_CLIENT | SSL_SESS_CACHE_NO_INTERNAL_STORE);
  SSL_CTX_sess_set_new_cb(context_.get(), keep_ticket);
}

// Tickets are copied here and below, because OpenSSL spoils the one of a connection that is dropped.
TlsContext::Session TlsContext::make_session() const {
  Session session(SSL_new(context_.get()), SSL_free);
  if (ticket_) SSL_set_session(session.get(), Ticket(SSL_SESSION_dup(ticket_.get()), SSL_SESSION_free).get());
  return session;
}

int TlsContext::keep_ticket(SSL* session, SSL_SESSION* ticket) {
  static_cast<TlsContext*>(SSL_CTX_get_app_data(SSL_get_SSL_CTX(session)))->ticket_.reset(SSL_SESSION_dup(ticket));
  return 0;  // The original stays OpenSSL's.
}

void TlsContext::check_resumption(const SSL* session, bool has_offered_ticket) const {
  if (resumes_ && !ticket_) throw std::runtime_error("the server gave no ticket");
  if (has_offered_ticket && SSL_session_reused(session) != 1) throw std::runtime_error("the server refused a ticket");
}

}  // namespace parlor::bench
