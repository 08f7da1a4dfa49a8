// The functions of `table` that go through a list. Each counts its steps, also those that run metamethods.
#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

/// Charges for reading or writing so many items of the value at `list`.
void charge_for_items(lua_State* lua, int list, double items);

int list_insert(lua_State* lua);
int list_remove(lua_State* lua);
int list_sort(lua_State* lua);

}  // namespace parlor::script
