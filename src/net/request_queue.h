#pragma once

#include <list>
#include <string>

#include "net/link.h"

namespace parlor::net {

/// Holds the requests that wait for an earlier one to finish. When it is over its limit, the link stops reading. So a
/// client that sends far ahead is slowed down by TCP and loses nothing.
class RequestQueue {
 public:
  explicit RequestQueue(Link& link) : link_(link) {}

  bool empty() const { return requests_.empty(); }
  /// Returns whether a request that has just arrived may run without being queued.
  bool may_bypass() { return empty() && link_.admit_request(); }
  bool may_pop() { return !empty() && link_.admit_request(); }

  void push(std::string_view request) {
    requests_.emplace_back(request);
    bytes_ += request.size();
    if (bytes_ > max_bytes) link_.pause_reading(true);
  }

  std::string pop() {
    std::string request = std::move(requests_.front());
    requests_.pop_front();
    bytes_ -= request.size();
    if (empty()) link_.pause_reading(false);
    return request;
  }

 private:
  static constexpr std::size_t max_bytes = 64 << 10;

  Link& link_;
  std::list<std::string> requests_;  // Unlike a deque, a list holds no memory while it is empty.
  std::size_t bytes_ = 0;
};

}  // namespace parlor::net
