#pragma once

#include "store/backend.h"

namespace parlor::store {

/// Runs work that only writes, and returns its statements with their values. Throws if the work tries to read.
Data record_statements(const Work& work);

void run_recorded(Sql& sql, Node statements);

}  // namespace parlor::store
