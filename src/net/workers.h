#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "net/loop.h"

namespace parlor::net {

/// Equal for the work of one address.
using ClientKey = std::uint32_t;

/// Where long computations run, away from the loops: threads in a server, a schedule in a simulation.
class Workers {
 public:
  /// False, and the task is dropped, if too many are waiting. Clients take turns, so one that has much work waiting
  /// does not hold up the others.
  virtual bool submit(ClientKey client, Loop::Task task) = 0;

  /// Runs `work` on a worker, and `then` with its result on `loop`.
  template <class Work, class Then>
  bool run(Loop& loop, ClientKey client, Work work, Then then) {
    return submit(client, [&loop, work = std::move(work), then = std::move(then)]() mutable {
      loop.post([then = std::move(then), result = work()] { then(result); });
    });
  }

 protected:
  ~Workers() = default;
};

/// Their number bounds the memory that the work takes, and they give way to the loops.
class WorkerThreads final : public Workers {
 public:
  WorkerThreads(unsigned count, std::size_t max_waiting);

  bool submit(ClientKey client, Loop::Task task) override;
  void stop() { threads_.clear(); }

 private:
  void serve(const std::stop_token& stop);
  Loop::Task take_next();

  std::size_t max_waiting_;
  std::mutex mutex_;
  std::condition_variable_any filled_;
  std::map<ClientKey, std::deque<Loop::Task>> tasks_;
  std::size_t waiting_ = 0;
  ClientKey last_served_ = 0;
  std::vector<std::jthread> threads_;
};

}  // namespace parlor::net
