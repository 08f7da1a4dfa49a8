// One Lua state serves many rooms, and only `state` is saved. So whatever a game's files made while they loaded must
// never change again.
#pragma once

#include <functional>

#include "script/sandbox/lua.h"

namespace parlor::script {

/// Pops a value, and makes a constant of all that can be reached from it.
void freeze(lua_State* lua);
/// Raises the error for a change to a constant. The key is at index 2.
int refuse_change_of_constant(lua_State* lua);

/// Lua cannot keep a function from assigning to a local of its file. This undoes each such assignment, and returns the
/// name of a local that was changed, or null.
const char* restore_file_locals(lua_State* lua);
/// Throws if restore_file_locals() finds one.
void expect_constants_unchanged(lua_State* lua);

/// Calls `visit` for each local of a file that a function uses, in no fixed order. Its value is on top of the stack.
void for_each_file_local(lua_State* lua,
                         const std::function<void(std::string_view file, std::string_view name)>& visit);

/// Returns whether a function can be reached through the fields of this constant, as it can in a class.
bool holds_functions(lua_State* lua, int constant);

}  // namespace parlor::script
