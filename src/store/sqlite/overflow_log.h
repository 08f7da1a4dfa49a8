#pragma once

#include <deque>
#include <filesystem>
#include <mutex>

#include "store/backend.h"
#include "store/fences.h"

namespace parlor::store {

/// Where the journal commits while a slow service or handler has SQLite's one write lock.
///
/// The journal's statements are recorded in a second SQLite file, and each later transaction on the database runs them
/// first. So the database gets the same statements in the same order, only later. A row of the database counts the
/// entries that it has, which makes each run once, after a crash too.
class OverflowLog {
 public:
  using Seq = std::int64_t;

  /// The file is made when it is first needed. `counter` is the row of the database.
  OverflowLog(std::filesystem::path file, Fence counter) : file_(std::move(file)), counter_(counter) {}

  /// Stores the statements of `work`. If it returns false, commit the work to the database before anything else is
  /// appended. Only one thread may call it.
  bool append(const Work& work);

  // Any thread may call these.
  /// Returns the number of the last entry that the database may lack, or 0.
  Seq last_waiting() const;
  bool is_empty() const { return last_waiting() == 0; }
  bool is_forgotten(Seq seq) const;
  /// Runs the waiting entries in a transaction on the database. Returns the number of the last one, or 0.
  Seq apply(Sql& database) const;
  /// Call it once that transaction is committed.
  void forget_through(Seq seq);

  /// Deletes the file, if the database has all of it.
  void close();

  struct Entry {
    std::int64_t counter_key = 0;
    Seq seq = 0;
    Data statements;
  };

  // These are for a file that another process has left or is using. They throw SqlError or BadValue.
  static std::vector<Entry> read(const std::filesystem::path& file);
  /// Runs those entries that the database lacks. Entries that were meant for another database are skipped.
  static void replay(Sql& database, const std::vector<Entry>& entries);
  /// Replays the file that a killed server has left, and deletes it. The caller must have claimed the database.
  static void recover(Sql& database, const std::filesystem::path& file);

 private:
  void write_to_file(const Entry& entry, Seq forgotten);

  std::filesystem::path file_;
  Fence counter_;
  std::unique_ptr<Sql> sql_;
  Seq last_ = 0;

  mutable std::mutex mutex_;
  std::deque<std::shared_ptr<const Entry>> waiting_;
  std::size_t waiting_bytes_ = 0;
  Seq forgotten_ = 0;
};

}  // namespace parlor::store
