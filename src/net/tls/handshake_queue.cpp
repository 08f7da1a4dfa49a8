#include "net/tls/handshake_queue.h"

namespace parlor::net {

bool HandshakeQueue::submit(const Request& request, Loop::Task step) {
  if (!take_place(request)) return false;
  const bool accepted = workers_.submit(request.address, [this, address = request.address, step = std::move(step)] {
    free_place(address);
    step();
  });
  if (!accepted) free_place(request.address);
  return accepted;
}

bool HandshakeQueue::take_place(const Request& request) {
  const std::size_t places = request.first_step ? max_waiting_ / 2 : max_waiting_;
  const std::scoped_lock lock(mutex_);
  if (waiting_ >= places) return false;
  std::size_t& taken = waiting_by_address_[request.address];
  if (request.throttled && taken >= places - waiting_) return false;
  ++taken;
  ++waiting_;
  return true;
}

void HandshakeQueue::free_place(ClientKey address) {
  const std::scoped_lock lock(mutex_);
  --waiting_;
  if (--waiting_by_address_.at(address) == 0) waiting_by_address_.erase(address);
}

}  // namespace parlor::net
