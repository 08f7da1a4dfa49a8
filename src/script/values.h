// Converts between Lua's values and Parlor's. A table is a list or a map with string keys, and an empty one is a list.
#pragma once

#include "parlor/data.h"
#include "script/lua.h"

namespace parlor::script {

/// A null in a list becomes false, since nil would leave a hole.
void push_value(lua_State* lua, Node value);

// These throw BadValue with the path to the field, which starts with `name`.
Data value_at(lua_State* lua, int index, std::string_view name);
/// This takes nil, or no value at all, for null.
Data value_or_null_at(lua_State* lua, int index, std::string_view name);
/// This also refuses fractions, and a table that is in two places, because that would come back as two tables.
Data state_at(lua_State* lua, int index, std::string_view name = "state");

}  // namespace parlor::script
