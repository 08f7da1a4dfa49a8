// A saved state is decoded one table at a time, when a script first looks into that table. Until then the table is a
// stub, which only knows where its bytes are.
//
// A list is saved as a list, and a table with names for keys as a map. Nothing else has a null in a list, so that marks
// the two other forms:
//
//   [null, CLASS or null, LENGTH, KEY, VALUE, ...]   any other table
//   [null, NAME]                                     a constant that holds functions
#pragma once

#include "parlor/data.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

/// The bytes must live for as long as the tables are used.
void push_saved_state(lua_State* lua, Node saved);
/// Decodes all that is in a state which has not been changed. Raises an error if it names a constant that is not there.
void decode_all_stubs(lua_State* lua, int table);

struct Stub {
  Node saved;
  int depth;  // It was saved within this many tables.
};
Stub stub_at(lua_State* lua, int index);

}  // namespace parlor::script
