#pragma once

#include <list>

#include "net/address.h"
#include "net/epoll_loop.h"

namespace parlor::net {

/// Where a proxy's sockets wait, on one loop, until their PROXY header has said who the client is.
class ProxyHandshake {
 public:
  using Enter = std::function<void(Descriptor socket, Endpoint client)>;

  explicit ProxyHandshake(EpollLoop& loop) : loop_(loop) {}

  /// Closes the socket if its header is wrong or late.
  void receive(Descriptor socket, Endpoint proxy, Enter enter);

 private:
  struct Visitor final : EpollLoop::Watcher {
    Visitor(ProxyHandshake& where, Descriptor own_socket, Endpoint own_proxy, Enter then)
        : porch(where), socket(std::move(own_socket)), proxy(std::move(own_proxy)), enter(std::move(then)) {}

    void on_ready(std::uint32_t events) override;
    void leave();

    ProxyHandshake& porch;
    Descriptor socket;
    Endpoint proxy;
    Enter enter;
    std::string header;
    Timer deadline{[this] { leave(); }};
    std::list<Visitor>::iterator place;
  };

  EpollLoop& loop_;
  std::list<Visitor> visitors_;
};

}  // namespace parlor::net
