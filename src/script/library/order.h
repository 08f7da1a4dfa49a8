// Lua's own order of keys depends on addresses and on the time. This one is the same in every run.
#pragma once

#include <variant>
#include <vector>

#include "script/sandbox/lua.h"

namespace parlor::script {

/// A key that can be stored. Whole numbers come first, then strings by their bytes. A string lives as long as its table
/// has that key.
using Key = std::variant<lua_Integer, std::string_view>;

/// The table must have been opened. Throws BadValue if it has a key of another type.
std::vector<Key> sorted_keys(lua_State* lua, int table);
void push_key(lua_State* lua, const Key& key);

void charge_for_sorting(lua_State* lua, std::uint64_t items);

int sorted_pairs(lua_State* lua);
int sorted_next(lua_State* lua);

}  // namespace parlor::script
