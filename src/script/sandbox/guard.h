// Lua asks a metatable only about keys that a table lacks. So a table whose changes have to be seen is emptied, and
// gets a metatable of Parlor's own, its guard, which holds the contents. A script can reach neither of the two.
//
// The metatable that a script gives to a table is called its class here.
#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

enum class Guard {
  none,
  constant,
  state,
  stub,      // It is a table of the state that has not been decoded yet.
  instance,  // It has its own contents. Its class is a constant, which looks empty to Lua, so the guard stands for
             // that.
};

/// The items of a guard.
namespace guard_slot {
enum : int {
  kind = 1,
  contents,  // A stub has the function that decodes it here.
  length,
  its_class,
  for_instances,    // A constant keeps the guard of its instances here.
  holds_functions,  // This is for a constant too.
};
}

/// Accepts a value of any type.
Guard guard_of(lua_State* lua, int index);
/// If the table at `index` has its contents in a guard, this replaces it by those, for raw reading.
Guard open_table(lua_State* lua, int index);
/// Returns what `#` gives if the class has no say.
lua_Integer length_of(lua_State* lua, int table);

/// Pushes an empty guard.
void push_guard(lua_State* lua, Guard kind);
/// Pops a table of contents and a length, and puts them into a new guard for the empty `table`.
void set_guard(lua_State* lua, int table, Guard kind, lua_CFunction on_assignment);
/// Moves all entries into a new table, and pushes that.
void take_contents(lua_State* lua, int table);

/// Pushes the table's class, or nil. Returns whether it has one.
bool push_class(lua_State* lua, int table);
/// Pops a table or nil, and makes it the class. The class of a table with contents in a guard must be a constant.
void set_class(lua_State* lua, int table);

}  // namespace parlor::script
