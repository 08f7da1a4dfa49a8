#pragma once

#include <cstdint>
#include <vector>

#include "net/loop.h"

namespace parlor::net {

/// Lists the instances of a service that has one instance on each loop. The loop of a key follows from the key alone,
/// so finding a room or a session needs no shared table. The list is filled before the loops start, and does not change
/// afterwards.
template <class Service>
class PerLoop {
 public:
  void add(Loop& loop, Service& service) { instances_.push_back({&loop, &service}); }

  std::size_t size() const { return instances_.size(); }
  std::size_t home_of(std::uint64_t key) const { return key % instances_.size(); }
  std::size_t home_of(std::string_view key) const { return home_of(std::hash<std::string_view>{}(key)); }
  Service& at(std::size_t index) const { return *instances_[index].service; }

  /// Calls `work(service)` on the service's loop. If that is the caller's loop, the call happens at once. Otherwise it
  /// is posted with this iteration's batch.
  template <class Work>
  void visit(Loop& from, std::size_t index, Work work) const {
    const Instance& to = instances_[index];
    if (to.loop == &from) return work(*to.service);
    from.post_batched(*to.loop, [service = to.service, work = std::move(work)]() mutable { work(*service); });
  }

 private:
  struct Instance {
    Loop* loop;
    Service* service;
  };
  std::vector<Instance> instances_;
};

}  // namespace parlor::net
