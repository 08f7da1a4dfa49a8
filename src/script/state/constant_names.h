// A saved state names its classes. A name is the shortest way to the table from a file's result, a local or a global,
// such as "vector.lua" or "game.lua:Unit", so it stays the same when other parts of the game change.
#pragma once

#include <optional>

#include "script/sandbox/lua.h"

namespace parlor::script {

/// The name lives as long as the Lua state.
std::optional<std::string_view> name_of_constant(lua_State* lua, int index);
/// Throws if no constant has that name.
void push_named_constant(lua_State* lua, std::string_view name);

}  // namespace parlor::script
