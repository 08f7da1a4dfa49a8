#pragma once

#include "net/link.h"
#include "platform/poller.h"

namespace parlor::net {

/// This is a link on a real socket. It can run only on a PollLoop.
class TcpLink : public Link, private platform::Poller::Watcher {
 public:
  TcpLink(platform::Socket socket, Endpoint peer);

 protected:
  Transfer read_some(std::span<char> buffer) override;
  Transfer write_some(std::string_view bytes) override;
  void await_readable() override;
  void finish_writing() override;

  static Transfer to_transfer(platform::IoResult result);
  const platform::Socket& socket() const { return socket_; }
  /// Asks for one call of on_readable() when the socket has room for output.
  void read_after_writable();

 private:
  void on_ready(platform::Events events) final;
  void await_writable() final;
  void keep_alive(Millis timeout_ms) final;
  void close_socket() final;
  void leave_loop() final;
  void add_wait(platform::Events& wait, platform::Events events);
  void watch(platform::Events events);

  platform::Socket socket_;
  // Each wait ends with its first event. But the poller keeps watching until it reports an event that nobody waits
  // for, so waiting again for the same event costs no system call.
  platform::Events read_on_ = 0;
  platform::Events write_on_ = 0;
  platform::Events watched_ = 0;
};

}  // namespace parlor::net
