// A state whose tables are kept has to be, after each call, what a restore would give: all its tables are guarded, it
// has no constant of plain data, and each table is in one place. The cost of ensuring that grows only with the changes.
#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

/// Call this with the stack of an assignment whose value is a table.
void note_stored_table(lua_State* lua);
void note_removed_table(lua_State* lua, int table);

/// Works through the notes. Returns false if the state may hold what cannot be saved. It then has to be saved to find
/// out, and its tables must be dropped.
bool review_live_tables(lua_State* lua);

}  // namespace parlor::script
