// Converts between Lua's values and Parlor's. A table is a list or a map with string keys, and an empty one is a list.
#pragma once

#include "parlor/data.h"
#include "script/sandbox/lua.h"

namespace parlor::script {

inline constexpr std::size_t max_value_bytes = 256 << 10;

/// A null in a list becomes false, since nil would leave a hole.
void push_value(lua_State* lua, Node value);

// These throw BadValue with the path to the field, which starts with `name`.
Data value_at(lua_State* lua, int index, std::string_view name);
/// This takes nil, or no value at all, for null.
Data value_or_null_at(lua_State* lua, int index, std::string_view name);

}  // namespace parlor::script
