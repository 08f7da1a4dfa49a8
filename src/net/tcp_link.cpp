#include "net/tcp_link.h"

#include "net/poll_loop.h"

namespace parlor::net {

Link::Transfer TcpLink::to_transfer(platform::IoResult result) {
  using Status = platform::IoResult::Status;
  if (result.status == Status::end_of_input) return Link::Transfer::end_of_input();
  if (result.status == Status::failed) return {0, platform::last_socket_error().message()};
  return {result.bytes, {}};
}

TcpLink::TcpLink(platform::Socket socket, Endpoint peer) : Link(std::move(peer)), socket_(std::move(socket)) {
  socket_.set_no_delay();
}

Link::Transfer TcpLink::read_some(std::span<char> buffer) { return to_transfer(socket_.read(buffer)); }
Link::Transfer TcpLink::write_some(std::string_view bytes) { return to_transfer(socket_.write(bytes)); }

void TcpLink::await_readable() { add_wait(read_on_, platform::readable); }
void TcpLink::await_writable() { add_wait(write_on_, platform::writable); }
void TcpLink::read_after_writable() { add_wait(read_on_, platform::writable); }

void TcpLink::add_wait(platform::Events& wait, platform::Events events) {
  wait |= events;
  watch(watched_ | events);
}

void TcpLink::watch(platform::Events events) {
  if (events == watched_) return;
  if (static_cast<PollLoop&>(loop()).watch(socket_, *this, watched_, events)) {
    watched_ = events;
  } else {
    defer([this] { close({"server_full", "the system cannot watch more sockets"}); });
  }
}

void TcpLink::on_ready(platform::Events events) {
  if ((events & write_on_) != 0) {
    write_on_ = 0;
    on_writable();
  }
  if ((events & read_on_) != 0) {
    read_on_ = 0;
    on_readable();
  }
  watch(read_on_ | write_on_);
}

void TcpLink::keep_alive(Millis timeout_ms) { socket_.set_keep_alive(timeout_ms); }

void TcpLink::finish_writing() { socket_.shut_down_writing(); }

void TcpLink::close_socket() {
  leave_loop();
  socket_.close();
}

void TcpLink::leave_loop() {
  read_on_ = 0;
  write_on_ = 0;
  watch(0);
}

}  // namespace parlor::net
