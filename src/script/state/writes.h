// Each change to a table of the state passes through here. That is how a call that may only read is kept from having an
// effect, and how a state that stays live is checked without being encoded.
#pragma once

#include <functional>

#include "script/sandbox/lua.h"

namespace parlor::script {

inline constexpr std::string_view class_is_not_constant =
    "has a metatable that was made during a call, which cannot be saved; make it once, at the top of a file";

/// Says what one call has done to the state.
struct StateWrites {
  std::function<void(lua_State*)> before_first{};
  /// While this is true, tables that are put into the state are noted for guard_new_tables().
  bool stays_live = false;
  bool has_any = false;
  bool may_not_be_savable = false;
  std::size_t bytes = 0;  // The saved state has grown by about this much at most.
  lua_Integer new_tables = 0;
};

/// Pops a class or nil, contents and a length, and makes a table of the state from the empty `table`.
void guard_as_state(lua_State* lua, int table);
/// This is the length of a table as it enters the state. Lua's own would depend on how the table has grown.
lua_Integer length_to_first_hole(lua_State* lua, int contents);

/// Does what rawset does. The stack has a table of the state, a key and a value.
void raw_set_in_state(lua_State* lua);
/// Pops a table or nil, and makes it the class of a table of the state.
void set_class_in_state(lua_State* lua, int table);

/// Makes the tables that have been put into the state what they would be after a restore. Returns false if the state
/// may hold what cannot be saved. It then has to be saved to find out, and cannot stay live.
bool guard_new_tables(lua_State* lua);

}  // namespace parlor::script
