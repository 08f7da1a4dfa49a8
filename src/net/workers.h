#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <thread>

#include "net/loop.h"

namespace parlor::net {

/// All work for one address has the same key.
using ClientKey = std::uint32_t;

/// Runs long computations away from the loops. A server uses threads, and a simulation uses its schedule.
class Workers {
 public:
  /// Returns false and drops the task if too many tasks are waiting. Clients are served in rotation, so one that has
  /// much work waiting does not delay the others.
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

/// The number of threads limits the memory that the work uses. They have a lower priority than the loops.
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
