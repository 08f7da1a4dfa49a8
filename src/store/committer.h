#pragma once

#include <atomic>
#include <span>

#include "store/backend.h"

namespace parlor::store {

inline constexpr int id_bits_per_epoch = 40;

/// The next, which ends that of a lone server.
std::int64_t take_epoch(Sql& sql);

enum class Fate { committed, failed, in_doubt };

/// Commits many jobs as one transaction, and always finds out whether it did.
///
/// Each start of a server takes the next epoch, and each transaction stamps its number on the epoch's row. So a server
/// that has been superseded can commit nothing, and a COMMIT whose answer was lost can be looked up.
class Committer {
 public:
  /// A node of a cluster has its epoch already, with a row in the table of fences. Throws SqlError.
  explicit Committer(Sql& sql, std::optional<std::int64_t> node = {});

  /// Does not call the jobs' `done`. After `in_doubt`, call only resolve() until it says otherwise.
  Fate commit(std::span<const Job> jobs);
  Fate resolve();

  // From any thread.
  std::int64_t new_id() { return next_id_++; }
  void take_ids(std::int64_t first) { next_id_ = first; }
  bool failing() const { return failing_; }

 private:
  void stamp();
  Fate report(Fate fate, std::string_view cause = {});

  Sql& sql_;
  std::string table_;
  std::int64_t epoch_ = 0;
  std::int64_t batch_ = 0;
  std::atomic<std::int64_t> next_id_ = 0;
  std::atomic<bool> failing_ = false;
};

}  // namespace parlor::store
