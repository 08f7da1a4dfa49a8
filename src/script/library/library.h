#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

/// Pushes a table of globals. It has the part of Lua's library that reaches nothing outside the script, gives the same
/// results on every machine, and is limited by the Meter.
///
/// A script that format 5 stored gets only the names that it had then, since it may test whether one is there.
void push_library(lua_State* lua, bool is_of_format_5);

}  // namespace parlor::script
