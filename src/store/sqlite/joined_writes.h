#pragma once

#include <sqlite3.h>

#include <string>

namespace parlor::store {

/// SQLite writes each page of a commit to its log with two system calls. While this object lives, it stands in for the
/// methods of that file, and joins neighbouring writes into one.
///
/// It should live for one COMMIT. That ends its writes with a sync, before any reader hears of them. So bytes that are
/// still held at the end belong to a commit that has failed, and they are dropped.
class JoinedWrites : sqlite3_io_methods {
 public:
  /// The database must be in WAL mode. `buffer` is the caller's, so that commits can share its memory.
  JoinedWrites(sqlite3* database, std::string& buffer);
  JoinedWrites(const JoinedWrites&) = delete;
  JoinedWrites& operator=(const JoinedWrites&) = delete;
  ~JoinedWrites();

 private:
  static const JoinedWrites& of(sqlite3_file* file) { return *static_cast<const JoinedWrites*>(file->pMethods); }

  int write(std::string_view bytes, sqlite3_int64 offset) const;
  int flush() const;
  /// Calls a real method, once the file has all that was written.
  template <auto method, class... Args>
  static int after_flush(sqlite3_file* file, Args... args);

  sqlite3_file* file_ = nullptr;
  const sqlite3_io_methods* real_ = nullptr;
  std::string& held_;
  mutable sqlite3_int64 held_offset_ = 0;
};

}  // namespace parlor::store
