#pragma once

#include "match/catalog.h"
#include "store/sql.h"

namespace parlor::session {

/// When a cluster takes a lone server's database over, lets its clients resume on any node, in their rooms.
void enrol_lone_sessions(store::Sql& sql, const match::Catalog& games);

}  // namespace parlor::session
