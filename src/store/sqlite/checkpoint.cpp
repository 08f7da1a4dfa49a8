#include "store/sqlite/checkpoint.h"

#include <sqlite3.h>

#include <climits>
#include <memory>
#include <thread>

namespace parlor::store {
namespace {

constexpr int pages_between_pauses = 64;
constexpr std::chrono::microseconds pause_between_syncs{300};

constexpr int pages_of_a_last_round = 150;

/// While it lives, it stands in for the methods of an open file, and syncs and pauses every few writes.
class PacedWrites : sqlite3_io_methods {
 public:
  PacedWrites(sqlite3_file& file, const std::atomic<bool>& is_awaited)
      : sqlite3_io_methods(*file.pMethods), file_(file), real_(*file.pMethods), is_awaited_(is_awaited) {
    xWrite = [](sqlite3_file* own, const void* bytes, int size, sqlite3_int64 offset) {
      return static_cast<const PacedWrites*>(own->pMethods)->write(bytes, size, offset);
    };
    file.pMethods = this;
  }
  PacedWrites(const PacedWrites&) = delete;
  ~PacedWrites() { file_.pMethods = &real_; }

  int pages() const { return pages_; }

 private:
  int write(const void* bytes, int size, sqlite3_int64 offset) const {
    const int status = real_.xWrite(&file_, bytes, size, offset);
    if (status != SQLITE_OK || ++pages_ % pages_between_pauses != 0 || is_awaited_) return status;
    const int synced = real_.xSync(&file_, SQLITE_SYNC_NORMAL | SQLITE_SYNC_DATAONLY);
    std::this_thread::sleep_for(pause_between_syncs);
    return synced;
  }

  sqlite3_file& file_;
  const sqlite3_io_methods& real_;
  const std::atomic<bool>& is_awaited_;
  mutable int pages_ = 0;
};

/// Each round copies what was committed during the one before, for as long as that makes them much shorter.
void run_checkpoint(const std::filesystem::path& path, const std::atomic<bool>& is_awaited) {
  sqlite3* opened = nullptr;
  const int status =
      sqlite3_open_v2(path.string().c_str(), &opened, SQLITE_OPEN_READWRITE | SQLITE_OPEN_NOMUTEX, nullptr);
  const std::unique_ptr<sqlite3, int (*)(sqlite3*)> database(opened, sqlite3_close);
  // A connection finds the log only with its first read.
  if (status != SQLITE_OK || sqlite3_exec(opened, "PRAGMA schema_version", nullptr, nullptr, nullptr) != SQLITE_OK)
    return;
  sqlite3_file* file = nullptr;
  sqlite3_file_control(opened, "main", SQLITE_FCNTL_FILE_POINTER, static_cast<void*>(&file));
  for (int pages_before = INT_MAX; !is_awaited;) {
    const PacedWrites writes(*file, is_awaited);
    if (sqlite3_wal_checkpoint(opened, nullptr) != SQLITE_OK) return;
    if (writes.pages() < pages_of_a_last_round || writes.pages() > pages_before / 2) return;
    pages_before = writes.pages();
  }
}

}  // namespace

BackgroundCheckpoint::BackgroundCheckpoint(const std::filesystem::path& file)
    : end_(std::async([this, file] { run_checkpoint(file, is_awaited_); })) {}

bool BackgroundCheckpoint::has_ended() const {
  return end_.wait_for(std::chrono::seconds(0)) != std::future_status::timeout;
}

}  // namespace parlor::store
