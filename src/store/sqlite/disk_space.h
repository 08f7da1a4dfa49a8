// An SQLite database and the disk that it is on.
#pragma once

#include "store/connect.h"

namespace parlor::store {

/// Returns whether the disk has too little space left for an ordinary commit.
bool is_disk_full(const Location& location);

/// Returns whether the write-ahead log has grown far past its usual size, because readers keep it from starting over.
bool is_log_too_long(const Location& location);

/// Rewrites a file that was made without the page map that Sql::shrink() needs, if that takes only a moment and the
/// disk has room for it. If not, the file stays as it is.
void make_shrinkable(Sql& sql, const Location& location);

}  // namespace parlor::store
