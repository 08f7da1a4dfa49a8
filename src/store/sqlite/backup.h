#pragma once

#include "store/connect.h"

namespace parlor::store {

/// Copies the database into an empty file, with all that a running server had acknowledged before the call. Throws
/// SqlError.
void copy_sqlite(Sql& source, const Location& location, const std::filesystem::path& destination);

}  // namespace parlor::store
