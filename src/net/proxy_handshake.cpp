#include "net/proxy_handshake.h"

#include <sys/epoll.h>
#include <sys/socket.h>

#include <array>

#include "base/log.h"
#include "net/proxy.h"

namespace parlor::net {

void ProxyHandshake::receive(Descriptor socket, Endpoint proxy, Enter enter) {
  constexpr Millis patience_ms = 5000;
  const auto visitor = visitors_.emplace(visitors_.end(), *this, std::move(socket), std::move(proxy), std::move(enter));
  visitor->place = visitor;
  visitor->deadline.start(loop_, patience_ms);
  loop_.watch(visitor->socket.number(), *visitor, 0, EPOLLIN);  // if that fails, the deadline ends it
}

/// It peeks, so that what follows the header stays in the socket for TLS or the frontend.
void ProxyHandshake::Visitor::on_ready(std::uint32_t /*events*/) {
  std::array<char, max_proxy_header_bytes> buffer{};
  const ssize_t peeked = recv(socket.number(), buffer.data(), buffer.size(), MSG_PEEK);
  if (peeked < 0 && errno == EAGAIN) return;
  if (peeked <= 0) return leave();
  const std::size_t taken = header.size();
  header.append(buffer.data(), peeked);
  std::optional<ProxyHeader> parsed;
  try {
    parsed = parse_proxy_header(header);
  } catch (const std::runtime_error& error) {
    log::warning("{} is turned away: {}", proxy.host, error.what());
    return leave();
  }
  recv(socket.number(), buffer.data(), (parsed ? parsed->size : header.size()) - taken, 0);
  if (!parsed) return;
  leave();
  enter(std::move(socket), parsed->client.value_or(proxy));
}

void ProxyHandshake::Visitor::leave() {
  deadline.stop();
  porch.loop_.watch(socket.number(), *this, EPOLLIN, 0);
  porch.loop_.at_iteration_end([this] { porch.visitors_.erase(place); });
}

}  // namespace parlor::net
