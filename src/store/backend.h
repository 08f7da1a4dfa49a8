#pragma once

#include <atomic>

#include "store/sql.h"

namespace parlor::store {

using Work = std::function<void(Sql&)>;
using Done = std::function<void(bool succeeded)>;

/// `work` runs in a transaction, and again if that starts over. If `done` hears false, nothing of it was stored.
struct Job {
  Work work;
  Done done;
};

/// Each lane has threads of its own, so slow work in one lane does not hold up the others.
enum class Lane {
  /// Rooms and sessions write here. Its jobs are committed in order, and never wait for a service or a handler. On a
  /// lone server they must not read: see OverflowLog.
  journal,
  /// A service reads here. It sees all that was committed before the job was submitted.
  read,
  /// A service reads and writes here. Its jobs may run side by side and in any order.
  service,
  /// An author's handler that only reads runs here, on a snapshot. The lane may decline a job, which then fails.
  handler_read,
  /// An author's handler that writes runs here, as if it were alone.
  handler_write,
  /// A node renews its lease here, with no fence. A job that fails may have been stored all the same.
  lease,
};

/// Where SQL runs, away from the loops: threads in a server, a schedule in a simulation. Any thread may call it, and
/// `done` comes on any thread.
class Backend {
 public:
  virtual void submit(Lane lane, Job job) = 0;

  /// Returns a number that this database has never given out, and higher than those that it has. Between nodes, that
  /// order holds to a fraction of a second.
  std::int64_t new_id() { return next_id_++; }
  void take_ids(std::int64_t first) { next_id_ = first; }

 protected:
  ~Backend() = default;

 private:
  std::atomic<std::int64_t> next_id_ = 0;
};

}  // namespace parlor::store
