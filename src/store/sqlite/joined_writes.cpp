#include "store/sqlite/joined_writes.h"

namespace parlor::store {
namespace {

constexpr std::size_t max_joined_bytes = 120 << 10;  // SQLite takes less than 128 KiB in one write.

}  // namespace

template <auto method, class... Args>
int JoinedWrites::after_flush(sqlite3_file* file, Args... args) {
  const int status = of(file).flush();
  return status == SQLITE_OK ? (of(file).real_->*method)(file, args...) : status;
}

JoinedWrites::JoinedWrites(sqlite3* database, std::string& buffer) : sqlite3_io_methods(), held_(buffer) {
  sqlite3_file_control(database, "main", SQLITE_FCNTL_JOURNAL_POINTER, static_cast<void*>(&file_));
  if (!file_ || !file_->pMethods) return;
  real_ = file_->pMethods;
  // On any other device SQLite pads a commit, and writes some of the padding after the sync.
  if ((real_->xDeviceCharacteristics(file_) & SQLITE_IOCAP_POWERSAFE_OVERWRITE) == 0) return;

  held_.reserve(max_joined_bytes);  // No exception may pass through SQLite.
  static_cast<sqlite3_io_methods&>(*this) = *real_;
  xWrite = [](sqlite3_file* file, const void* bytes, int size, sqlite3_int64 offset) {
    return of(file).write({static_cast<const char*>(bytes), static_cast<std::size_t>(size)}, offset);
  };
  xRead = after_flush<&sqlite3_io_methods::xRead>;
  xSync = after_flush<&sqlite3_io_methods::xSync>;
  xTruncate = after_flush<&sqlite3_io_methods::xTruncate>;
  xFileSize = after_flush<&sqlite3_io_methods::xFileSize>;
  file_->pMethods = this;
}

JoinedWrites::~JoinedWrites() {
  if (file_ && file_->pMethods == this) file_->pMethods = real_;
  held_.clear();
}

int JoinedWrites::write(std::string_view bytes, sqlite3_int64 offset) const {
  if (offset != held_offset_ + std::ssize(held_) || held_.size() + bytes.size() > max_joined_bytes) {
    if (const int status = flush(); status != SQLITE_OK) return status;
  }
  if (held_.empty()) held_offset_ = offset;
  held_ += bytes;
  return SQLITE_OK;
}

int JoinedWrites::flush() const {
  if (held_.empty()) return SQLITE_OK;
  const int status = real_->xWrite(file_, held_.data(), static_cast<int>(held_.size()), held_offset_);
  held_.clear();
  return status;
}

}  // namespace parlor::store
