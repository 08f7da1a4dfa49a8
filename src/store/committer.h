#pragma once

#include "store/backend.h"
#include "store/fences.h"

namespace parlor::store {

enum class CommitResult { committed, failed, in_doubt };

/// Counts the connections of a server whose last commit has failed, and logs when that begins and ends.
class WriteHealth {
 public:
  bool is_failing() const { return failing_ > 0; }
  void add_failure(std::string_view cause);
  void remove_failure();

 private:
  std::atomic<int> failing_ = 0;
};

/// Commits the transactions of one connection, and always finds out whether it did.
///
/// Each transaction writes its number into the connection's fence. So a server that has been replaced can commit
/// nothing, and a COMMIT whose answer was lost can be looked up.
class Committer {
 public:
  Committer(Sql& sql, Fence fence, WriteHealth& health);

  /// After `in_doubt`, call only resolve() until it says otherwise.
  CommitResult commit(const Work& work, Access access = Access::write);
  CommitResult resolve();
  bool is_in_doubt() const { return is_in_doubt_; }

  /// Any thread may ask this.
  bool is_failing() const { return is_failing_; }

 private:
  void try_to_commit(const Work& work, Access access);
  void pass_fence();
  CommitResult note_commit();
  CommitResult note_failure(std::string_view cause);

  Sql& sql_;
  Fence fence_;
  WriteHealth& health_;
  std::string update_;
  std::int64_t batch_ = 0;
  std::atomic<bool> is_failing_ = false;
  bool is_in_doubt_ = false;
};

}  // namespace parlor::store
