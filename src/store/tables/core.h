#pragma once

#include "store/schema.h"

namespace parlor::store {

/// Adds the tables of rooms, sessions and nodes. Each service adds its own.
void add_core_tables(Schema& schema);

}  // namespace parlor::store
