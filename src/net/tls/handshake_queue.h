#pragma once

#include <mutex>
#include <unordered_map>

#include "net/workers.h"

namespace parlor::net {

/// Limits the steps of handshakes that wait for a worker. Any thread may use it.
///
/// New handshakes may fill only half of the queue. The rest is for those that have begun, because refusing one of them
/// wastes the work that is already done. And an address gets another place only while it has fewer than are still free,
/// so a few addresses cannot take them all.
class HandshakeQueue {
 public:
  struct Request {
    ClientKey address = 0;
    bool throttled = true;  // An address that is not throttled may take every free place.
    bool first_step = true;
  };

  HandshakeQueue(Workers& workers, std::size_t max_waiting) : workers_(workers), max_waiting_(max_waiting) {}

  /// Returns false and drops the step if there is no room for it.
  bool submit(const Request& request, Loop::Task step);

 private:
  bool take_place(const Request& request);
  void free_place(ClientKey address);

  Workers& workers_;
  const std::size_t max_waiting_;
  std::mutex mutex_;
  std::size_t waiting_ = 0;
  std::unordered_map<ClientKey, std::size_t> waiting_by_address_;
};

}  // namespace parlor::net
