#pragma once

#include <list>

#include "net/address.h"
#include "net/poll_loop.h"

namespace parlor::net {

/// Keeps the sockets that come from a proxy, on one loop, until their PROXY header has said who the client is.
class ProxyHandshake {
 public:
  using OnDone = std::function<void(platform::Socket socket, Endpoint client)>;

  explicit ProxyHandshake(PollLoop& loop) : loop_(loop) {}

  /// Reads the header and calls `on_done`. If the header is wrong or late, it closes the socket instead.
  void start(platform::Socket socket, Endpoint proxy, OnDone on_done);

 private:
  struct Pending final : platform::Poller::Watcher {
    Pending(ProxyHandshake& own_owner, platform::Socket own_socket, Endpoint own_proxy, OnDone then)
        : owner(own_owner), socket(std::move(own_socket)), proxy(std::move(own_proxy)), on_done(std::move(then)) {}

    void on_ready(platform::Events events) override;
    void read_header();
    void remove();

    ProxyHandshake& owner;
    platform::Socket socket;
    Endpoint proxy;
    OnDone on_done;
    std::string header;
    bool removed = false;
    Timer deadline{[this] { remove(); }};
    std::list<Pending>::iterator position;
  };

  PollLoop& loop_;
  std::list<Pending> pending_;
};

}  // namespace parlor::net
