#pragma once

#include "net/poll_loop.h"
#include "net/udp/channel_set.h"

namespace parlor::net {

/// One loop's use of the server's UDP port. It reads in batches, and sends one batch at the end of each iteration.
class UdpPort final : public DatagramPort {
 public:
  UdpPort(PollLoop& loop, ChannelSet& channels) : loop_(loop), channels_(channels) {}

  /// Call it once for each address family. The socket must outlive the port. Only one loop reads a socket.
  void add_socket(const platform::DatagramSocket& socket, bool reads);

  void send(const platform::Path& path, std::string_view datagram) override;

 private:
  class Reader final : platform::Poller::Watcher {
   public:
    Reader(UdpPort& port, const platform::DatagramSocket& socket);
    ~Reader() { port_.loop_.watch(socket_.socket(), *this, platform::readable, 0); }

   private:
    void on_ready(platform::Events /*events*/) override { port_.read(socket_); }

    UdpPort& port_;
    const platform::DatagramSocket& socket_;
  };

  struct Family {
    const platform::DatagramSocket* socket = nullptr;
    std::optional<Reader> reader;
    std::vector<platform::Datagram> batch;  // This takes memory only once it is needed.
    std::size_t waiting = 0;

    void flush() { socket->send(std::span(batch).first(std::exchange(waiting, 0))); }
  };

  Family& family(bool is_v6) { return families_[is_v6 ? 1 : 0]; }
  void read(const platform::DatagramSocket& socket);

  PollLoop& loop_;
  ChannelSet& channels_;
  std::array<Family, 2> families_;
  std::vector<platform::Datagram> received_;
};

}  // namespace parlor::net
