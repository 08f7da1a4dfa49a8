#include "store/sqlite/disk_space.h"

#include "base/failure.h"
#include "base/log.h"

namespace parlor::store {
namespace {

constexpr std::uintmax_t least_free_bytes = 512 << 10;
constexpr std::uintmax_t max_rewritten_bytes = 256 << 20;  // Players wait for the start.

std::uintmax_t free_bytes_at(const Location& location) {
  std::error_code unknown;  // An unknown size reads as plenty.
  return std::filesystem::space(location.data, unknown).available;
}

/// Throws if it is not done. VACUUM is one transaction, so a failure changes nothing.
void rewrite(Sql& sql, const Location& location) {
  const std::uintmax_t pages = sql.number("PRAGMA page_count").value() - sql.number("PRAGMA freelist_count").value();
  const std::uintmax_t bytes = pages * sql.number("PRAGMA page_size").value();
  if (bytes > max_rewritten_bytes) throw SqlError("it is too large to rewrite at a start");
  // The data is copied to a temporary file, and from there to the log.
  if (free_bytes_at(location) < 2 * bytes + least_free_bytes) throw SqlError("the disk has no room to rewrite it");
  sql.run("PRAGMA auto_vacuum = INCREMENTAL");
  sql.run("VACUUM");
  sql.run("PRAGMA wal_checkpoint(TRUNCATE)");
}

}  // namespace

bool is_disk_full(const Location& location) { return free_bytes_at(location) < least_free_bytes; }

bool is_log_too_long(const Location& location) {
  constexpr std::uintmax_t max_bytes = 96 << 20;  // SQLite cuts it back to 64 MiB when it starts over.
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::file_size(location.sqlite_file().string() + "-wal", error);
  return !error && bytes > max_bytes;
}

void make_shrinkable(Sql& sql, const Location& location) {
  if (sql.number("PRAGMA auto_vacuum") != 0) return;
  if (const auto failure = failure_of([&] { rewrite(sql, location); }))
    log::info("the database file reuses its space but cannot shrink, as a restored backup of it can: {}", *failure);
}

}  // namespace parlor::store
