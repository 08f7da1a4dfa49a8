#include "net/udp/udp_port.h"

namespace parlor::net {

UdpPort::Reader::Reader(UdpPort& port, const platform::DatagramSocket& socket) : port_(port), socket_(socket) {
  if (!port.loop_.watch(socket.socket(), *this, 0, platform::readable))
    throw std::system_error(std::make_error_code(std::errc::not_enough_memory));
}

void UdpPort::add_socket(const platform::DatagramSocket& socket, bool reads) {
  family(socket.is_v6()).socket = &socket;
  if (reads) family(socket.is_v6()).reader.emplace(*this, socket);
}

void UdpPort::read(const platform::DatagramSocket& socket) {
  constexpr int max_batches_in_iteration = 16;  // So a flood leaves time for the links and the ticks.
  received_.resize(platform::DatagramSocket::max_batch);
  for (int batches = 0; batches < max_batches_in_iteration; ++batches) {
    const std::size_t count = socket.receive(received_);
    for (const platform::Datagram& datagram : std::span(received_).first(count))
      channels_.receive(datagram.path, {datagram.buffer.data(), datagram.size});
    if (count < received_.size()) return;
  }
}

void UdpPort::send(const platform::Path& path, std::string_view datagram) {
  Family& out = family(path.is_v6);
  out.batch.resize(platform::DatagramSocket::max_batch);
  if (out.waiting == 0) loop_.at_iteration_end([&out] { out.flush(); });
  platform::Datagram& added = out.batch[out.waiting++];
  added.path = path;
  added.size = datagram.copy(added.buffer.data(), added.buffer.size());
  if (out.waiting == out.batch.size()) out.flush();
}

}  // namespace parlor::net
