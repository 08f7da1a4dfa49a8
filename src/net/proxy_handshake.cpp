#include "net/proxy_handshake.h"

#include <array>

#include "base/log.h"
#include "net/link.h"
#include "net/proxy.h"

namespace parlor::net {

void ProxyHandshake::start(platform::Socket socket, Endpoint proxy, OnDone on_done) {
  constexpr Millis timeout_ms = 5000;
  const auto added = pending_.emplace(pending_.end(), *this, std::move(socket), std::move(proxy), std::move(on_done));
  added->position = added;
  added->deadline.start(loop_, timeout_ms);
  loop_.watch(added->socket, *added, 0, platform::readable);  // If this fails, the deadline closes the socket.
}

void ProxyHandshake::Pending::on_ready(platform::Events /*events*/) {
  try {
    read_header();
  } catch (...) {
    log_connection_exception(proxy.host);
    remove();
  }
}

/// It peeks before it reads, so that the bytes after the header stay in the socket for TLS or the frontend.
void ProxyHandshake::Pending::read_header() {
  std::array<char, max_proxy_header_bytes> buffer{};
  const platform::IoResult peeked = socket.peek(buffer);
  if (peeked.status == platform::IoResult::Status::would_block) return;
  if (peeked.status != platform::IoResult::Status::ok) return remove();
  const std::size_t taken = header.size();
  header.append(buffer.data(), peeked.bytes);
  std::optional<ProxyHeader> parsed;
  try {
    parsed = parse_proxy_header(header);
  } catch (const std::runtime_error& error) {
    log::warning("{} is turned away: {}", proxy.host, error.what());
    return remove();
  }
  const std::size_t header_bytes = parsed ? parsed->size : header.size();
  socket.read(std::span(buffer).first(header_bytes - taken));
  if (!parsed) return;
  remove();
  on_done(std::move(socket), parsed->client.value_or(proxy));
}

void ProxyHandshake::Pending::remove() {
  if (std::exchange(removed, true)) return;
  deadline.stop();
  owner.loop_.watch(socket, *this, platform::readable, 0);
  owner.loop_.at_iteration_end([this] { owner.pending_.erase(position); });
}

}  // namespace parlor::net
