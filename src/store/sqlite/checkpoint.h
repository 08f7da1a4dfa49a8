#pragma once

#include <atomic>
#include <filesystem>
#include <future>

namespace parlor::store {

/// Copies most of SQLite's log back into its file, on a thread and a connection of its own. A commit's sync waits for
/// whatever else the disk is writing, so this writes a little at a time. If it fails, the next checkpoint has more to
/// do.
class BackgroundCheckpoint {
 public:
  explicit BackgroundCheckpoint(const std::filesystem::path& file);
  /// Waits for its end, which then comes without pauses.
  ~BackgroundCheckpoint() { is_awaited_ = true; }

  bool has_ended() const;

 private:
  std::atomic<bool> is_awaited_ = false;
  std::future<void> end_;
};

}  // namespace parlor::store
