#include "sim/datagrams.h"

#include <boost/endian/conversion.hpp>

namespace parlor::sim {

void UdpSocket::send(std::string_view datagram) { network_.send_up(*this, datagram); }
void UdpSocket::block_up(Millis duration) { up_blocked_until_ = network_.schedule_.now() + duration; }
void UdpSocket::block_down(Millis duration) { down_blocked_until_ = network_.schedule_.now() + duration; }

std::size_t Datagrams::add_address(UdpSocket* socket) {
  addresses_.push_back({socket});
  return addresses_.size() - 1;
}

void Datagrams::send_up(UdpSocket& socket, std::string_view datagram) {
  if (schedule_.now() < socket.up_blocked_until_) return;
  if (!socket.address_) socket.address_ = add_address(&socket);
  carry(datagram, [this, address = *socket.address_](std::string copy) { arrive_at_server(address, std::move(copy)); });
  // Someone who sees the traffic sends a copy from elsewhere, which may come first.
  if (schedule_.percent(loss_percent_ / 5)) send_as_stranger(std::string(datagram));
}

std::size_t Datagrams::send_as_stranger(std::string datagram) {
  const std::size_t address = add_address(nullptr);
  schedule_.count("datagrams from a stranger");
  schedule_.after(schedule_.delay(latency_),
                  [this, address, datagram = std::move(datagram)] { arrive_at_server(address, datagram); });
  return address;
}

void Datagrams::send(const platform::Path& path, std::string_view datagram) {
  constexpr std::size_t max_bytes = 1200;
  const std::size_t number = boost::endian::load_little_u32(path.peer.data());
  Address& address = addresses_.at(number);
  address.bytes_to += datagram.size();
  require(datagram.size() <= max_bytes, "the server has sent a datagram of {} bytes", datagram.size());
  require(address.has_received || address.bytes_to <= address.bytes_from,
          "an unproven address has sent {} bytes, and is sent {}", address.bytes_from, address.bytes_to);
  carry(datagram, [this, number](const std::string& copy) { arrive_at_client(number, copy); });
}

void Datagrams::carry(std::string_view datagram, const std::function<void(std::string)>& arrive) {
  constexpr int long_delay_ms = 1500;
  if (schedule_.percent(loss_percent_)) return schedule_.count("datagrams lost");
  const bool is_doubled = schedule_.percent(loss_percent_ / 2);
  if (is_doubled) schedule_.count("datagrams doubled");
  for (int left = is_doubled ? 2 : 1; left > 0; --left) {
    std::string copy(datagram);
    if (schedule_.percent(loss_percent_ / 5)) schedule_.pick(copy) ^= 1;
    const Millis delay = schedule_.delay(schedule_.percent(loss_percent_ / 2) ? long_delay_ms : latency_);
    schedule_.after(delay, [arrive, copy = std::move(copy)] { arrive(copy); });
  }
}

void Datagrams::arrive_at_server(std::size_t address, std::string datagram) {
  if (!receive_) return;
  addresses_[address].bytes_from += datagram.size();
  platform::Path path;
  boost::endian::store_little_u32(path.peer.data(), static_cast<std::uint32_t>(address));
  receive_(path, std::move(datagram));
}

void Datagrams::arrive_at_client(std::size_t address, std::string_view datagram) {
  const UdpSocket* socket = addresses_[address].socket;
  if (!socket || socket->address_ != address || schedule_.now() < socket->down_blocked_until_) return;
  addresses_[address].has_received = true;
  if (socket->on_arrival) socket->on_arrival(datagram);
}

}  // namespace parlor::sim
