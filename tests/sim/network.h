// TCP as its users meet it: bytes come in order, but late, in pieces, or never.
#pragma once

#include <deque>

#include "net/link.h"
#include "sim/datagrams.h"

namespace parlor::sim {

/// One direction of a connection.
class Pipe {
 public:
  enum class End { none, closed, reset };

  Pipe(Schedule& schedule, int latency, std::size_t window) : schedule_(schedule), latency_(latency), window_(window) {}

  std::size_t room() const { return window_ - in_flight_.size(); }
  bool broken() const { return ending_ == End::reset; }
  /// Returns how many bytes it took.
  std::size_t write(std::string_view bytes);
  /// The reader hears of it after the bytes in flight.
  void close();
  /// The bytes in flight are lost.
  void reset();
  void stall(Millis duration) { stalled_until_ = std::max(stalled_until_, schedule_.now() + duration); }

  // The reader uses these.
  std::string arrived;
  End end = End::none;
  Task on_arrival;

  Task on_room;

 private:
  void keep_moving();
  void move();

  Schedule& schedule_;
  int latency_;
  std::size_t window_;
  std::string in_flight_;
  End ending_ = End::none;
  Millis stalled_until_ = 0;
  bool moving_ = false;
};

struct Wire {
  Pipe up;  // This one leads to the server.
  Pipe down;
  UdpSocket udp;  // This sends to the same machine.

  void reset() {
    up.reset();
    down.reset();
  }
  void stall(Millis duration) {
    up.stall(duration);
    down.stall(duration);
  }
};

class Network {
 public:
  using Accept = std::function<void(std::shared_ptr<net::Link>)>;

  explicit Network(Schedule& schedule);
  /// This one loses no datagram.
  Network(Schedule& schedule, int latency, std::size_t window)
      : schedule_(schedule), latency_(latency), window_(window), datagrams_(schedule, latency, 0) {}

  /// Returns null while nothing listens. A wire lasts as long as the network.
  Wire* connect();
  void listen(Accept accept) { accept_ = std::move(accept); }
  Datagrams& datagrams() { return datagrams_; }
  /// The server's process is gone. Each client hears of that with what was sent, without it, or not at all.
  void hang_up();

 private:
  Schedule& schedule_;
  int latency_;
  std::size_t window_;
  Datagrams datagrams_;
  Accept accept_;
  std::deque<Wire> wires_;
  std::size_t hung_up_ = 0;
};

inline constexpr Millis for_ever = 1'000'000'000;

}  // namespace parlor::sim
