// Lua's own order of keys depends on addresses and on the time, and the order of its sort may too. These replacements
// are deterministic.
#pragma once

#include <variant>
#include <vector>

#include "script/lua.h"

namespace parlor::script {

/// Whole numbers come first, then strings by their bytes. A string lives as long as its table has that key.
using Key = std::variant<lua_Integer, std::string_view>;

/// The table must not be frozen. Throws BadValue if it has a key of another type.
std::vector<Key> sorted_keys(lua_State* lua, int table);
void push_key(lua_State* lua, const Key& key);

int sorted_pairs(lua_State* lua);
int sorted_next(lua_State* lua);
int stable_sort(lua_State* lua);

}  // namespace parlor::script
