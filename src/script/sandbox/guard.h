// Lua asks a metatable only about keys that a table lacks. So a table whose changes have to be seen is emptied, and
// gets a metatable of Parlor's own, its guard, which holds the contents. A script can reach neither of the two.
//
// The metatable that a script gives to a table is called its class here. Lua is given only a copy of its metamethods,
// without those that would escape the limits or show when garbage is collected. A class is guarded to keep that
// current.
#pragma once

#include "script/sandbox/lua.h"

namespace parlor::script {

enum class Guard {
  none,
  constant,
  state,
  open_class,  // It has been given to setmetatable, and is not a constant.
  stub,        // It is a table of the state that has not been decoded yet.
  instance,    // It has its own contents, and its guard is that copy of its class.
};

/// The items of a guard.
namespace guard_slot {
enum : int {
  kind = 1,
  contents,  // A stub has the function that decodes it here.
  length,
  its_class,
  for_instances,    // A class keeps the guard of its instances here.
  holds_functions,  // This is for a constant.
};
}

inline bool has_contents(Guard guard) {
  return guard == Guard::constant || guard == Guard::state || guard == Guard::open_class;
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
/// This is the length of a table as it gets a guard. Lua's own would depend on how the table has grown.
lua_Integer length_to_first_hole(lua_State* lua, int contents);
/// Moves all entries into a new table, and pushes that.
void take_contents(lua_State* lua, int table);

/// The stack of a guard's __newindex, once it has pushed the last two.
namespace assignment {
enum : int { table = 1, key, value, guard, contents };
}
/// Pushes those two.
void begin_assignment(lua_State* lua);
/// Stores the value in the contents, and keeps the length right.
void store_in_contents(lua_State* lua);
/// Leaves the assignment to the class's __newindex. Returns false if there is none.
bool assign_by_class(lua_State* lua);

}  // namespace parlor::script
