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
  bool keeps_tables = false;  // While this is true, changes to tables are noted for live_tables.h.
  bool has_any = false;
  bool may_not_be_savable = false;
  std::size_t bytes = 0;  // The saved state has grown by about this much at most.
  bool has_notes = false;
  lua_Integer new_tables = 0;

  /// These account for a value or a key on the stack, but not for what is in a table.
  void add_value(lua_State* lua, int index);
  void add_key(lua_State* lua, int index);
};

/// Pops a class or nil, contents and a length, and makes a table of the state from the empty `table`.
void guard_as_state(lua_State* lua, int table);

/// Does what rawset does. The stack has a table of the state, a key and a value.
void raw_set_in_state(lua_State* lua);
/// Pops a table or nil, and makes it the class of a table of the state.
void set_class_in_state(lua_State* lua, int table);

}  // namespace parlor::script
