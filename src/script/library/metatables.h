#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

/// Adds setmetatable, getmetatable and the raw functions to the table on top of the stack. Unlike Lua's own, they never
/// show a guard or get past one.
void add_metatable_functions(lua_State* lua);

}  // namespace parlor::script
