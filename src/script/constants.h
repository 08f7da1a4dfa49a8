// One Lua state serves many rooms, and only `state` is saved. So whatever a game's files made while they loaded must
// never change again.
#pragma once

#include "script/lua.h"

namespace parlor::script {

/// Pops a value, and makes a constant of all that can be reached from it.
void freeze(lua_State* lua);

/// Throws if a function has assigned to a local of its file, which Lua has no way to prevent.
void expect_constants_unchanged(lua_State* lua);

/// A frozen table looks empty to raw access. If the table at `index` is frozen, this replaces it by its contents and
/// returns true.
bool open_constant(lua_State* lua, int index);

}  // namespace parlor::script
