#include "net/discovery_responder.h"

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/udp.hpp>
#include <chrono>
#include <thread>

namespace parlor::net {
namespace {

namespace asio = boost::asio;
using asio::ip::udp;
using Clock = std::chrono::steady_clock;
using Error = boost::system::error_code;

constexpr int max_replies_a_second = 1000;

}  // namespace

struct DiscoveryResponder::Parts {
  void receive() {
    socket.async_receive_from(asio::buffer(datagram), sender, [this](Error error, std::size_t size) {
      const bool is_probe =
          !error && size >= reply.size() && std::string_view(datagram.data(), size).starts_with(probe);
      if (is_probe && may_reply()) socket.send_to(asio::buffer(reply), sender, 0, error);
      receive();
    });
  }

  bool may_reply() {
    if (const Clock::time_point now = Clock::now(); now - second_began >= std::chrono::seconds(1)) {
      second_began = now;
      replies = 0;
    }
    return ++replies <= max_replies_a_second;
  }

  std::string probe;
  std::string reply;
  asio::io_context io{1};
  udp::socket socket{io};
  std::uint16_t port = 0;
  std::array<char, 512> datagram{};
  udp::endpoint sender;
  Clock::time_point second_began;
  int replies = 0;
  std::jthread thread;
};

DiscoveryResponder::DiscoveryResponder(std::uint16_t port, std::string probe, std::string reply)
    : parts_(std::make_unique<Parts>()) {
  parts_->probe = std::move(probe);
  parts_->reply = std::move(reply);
  udp::socket& socket = parts_->socket;
  Error error;
  socket.open(udp::v4(), error);
  // Several servers on one machine can share the well-known port, and each of them receives a broadcast.
  if (!error) socket.set_option(udp::socket::reuse_address(port != 0), error);
  if (!error) socket.bind({udp::v4(), port}, error);
  if (!error) socket.non_blocking(true, error);
  if (error) throw std::system_error(error);
  parts_->port = socket.local_endpoint().port();
  parts_->receive();
  parts_->thread = std::jthread([&io = parts_->io] { io.run(); });
}

DiscoveryResponder::~DiscoveryResponder() { parts_->io.stop(); }

std::uint16_t DiscoveryResponder::port() const { return parts_->port; }

}  // namespace parlor::net
