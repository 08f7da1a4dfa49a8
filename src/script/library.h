#pragma once

#include "script/lua.h"

namespace parlor::script {

/// Pushes a table of globals. It has the part of Lua's library that reaches nothing outside the script, gives the same
/// results on every machine, and is limited by the Meter.
void push_library(lua_State* lua);

}  // namespace parlor::script
