// A table's class is the metatable that a script has given to it. guard.h says why Lua has another.
#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

/// Pushes the table's class, or nil. Returns whether it has one.
bool push_class(lua_State* lua, int table);
/// Pops a table or nil, and makes it the class. It must not be a table of the state, and `table` must not be a stub.
void set_class(lua_State* lua, int table);

/// Does what rawset does. The stack has an open class, a key and a value.
void raw_set_in_class(lua_State* lua);

}  // namespace parlor::script
