// UDP as its users meet it: a datagram comes late, out of order, twice, damaged, or never.
#pragma once

#include "net/udp/datagram_port.h"
#include "sim/schedule.h"

namespace parlor::sim {

class Datagrams;

/// A client's socket. It keeps one address until it is told to take another.
class UdpSocket {
 public:
  explicit UdpSocket(Datagrams& network) : network_(network) {}

  void send(std::string_view datagram);
  /// What is sent to the old address is lost.
  void change_address() { address_.reset(); }
  // For this long, nothing gets through in that direction.
  void block_up(Millis duration);
  void block_down(Millis duration);

  std::function<void(std::string_view datagram)> on_arrival;

 private:
  friend class Datagrams;

  Datagrams& network_;
  std::optional<std::size_t> address_;
  Millis up_blocked_until_ = 0;
  Millis down_blocked_until_ = 0;
};

/// Carries the datagrams of one machine, and checks their sizes and where they go.
class Datagrams final : public net::DatagramPort {
 public:
  using Receive = std::function<void(const platform::Path& path, std::string datagram)>;

  /// `loss_percent` is also the measure for the other faults of single datagrams.
  Datagrams(Schedule& schedule, int latency, int loss_percent)
      : schedule_(schedule), latency_(latency), loss_percent_(loss_percent) {}

  /// Nothing listens while `receive` is empty.
  void listen(Receive receive) { receive_ = std::move(receive); }
  void send(const platform::Path& path, std::string_view datagram) override;

  /// Sends from a new address, where nobody receives. Returns that address.
  std::size_t send_as_stranger(std::string datagram);
  std::size_t bytes_sent_to(std::size_t address) const { return addresses_.at(address).bytes_to; }

 private:
  friend class UdpSocket;

  struct Address {
    UdpSocket* socket = nullptr;
    std::size_t bytes_from = 0;
    std::size_t bytes_to = 0;
    bool has_received = false;  // Until then it cannot have answered a challenge.
  };

  std::size_t add_address(UdpSocket* socket);
  void send_up(UdpSocket& socket, std::string_view datagram);
  void carry(std::string_view datagram, const std::function<void(std::string)>& arrive);
  void arrive_at_server(std::size_t address, std::string datagram);
  void arrive_at_client(std::size_t address, std::string_view datagram);

  Schedule& schedule_;
  int latency_;
  int loss_percent_;
  Receive receive_;
  std::vector<Address> addresses_;
};

}  // namespace parlor::sim
