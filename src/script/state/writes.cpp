#include "script/state/writes.h"

#include <cmath>
#include <stdexcept>

#include "script/library/capabilities.h"
#include "script/sandbox/constants.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"
#include "script/state/saving.h"
#include "script/values/encoder.h"

namespace parlor::script {
namespace {

/// This is a key of the registry. Its list has two items for each new table: the contents that hold it, and its key.
constexpr const char* noted_tables = "new tables";

/// The stack of an assignment.
namespace assignment {
enum : int { table = 1, key, value, guard, contents };
}

StateWrites& begin_write(lua_State* lua) {
  StateWrites& writes = *capabilities_of(lua).writes;
  if (!writes.has_any && writes.before_first) writes.before_first(lua);
  writes.has_any = true;
  return writes;
}

/// Accounts for a key or a value, but not for what is in a table.
void note_data(lua_State* lua, int index, StateWrites& writes) {
  constexpr std::size_t max_head_bytes = 9;
  const int type = lua_type(lua, index);
  if (type == LUA_TNIL) return;
  writes.bytes += max_head_bytes + (type == LUA_TSTRING ? text_at(lua, index).size() : 0);
  if (type == LUA_TFUNCTION || (type == LUA_TNUMBER && !std::isfinite(lua_tonumber(lua, index))))
    writes.may_not_be_savable = true;
}

/// Returns the key if it is a whole number. Lua takes 2.0 for 2.
std::optional<lua_Integer> note_key(lua_State* lua, int index, StateWrites& writes) {
  note_data(lua, index, writes);
  const int type = lua_type(lua, index);
  if (type == LUA_TSTRING) return std::nullopt;
  int is_whole = 0;
  const lua_Integer number = lua_tointegerx(lua, index, &is_whole);
  if (is_whole != 0) return number;
  writes.may_not_be_savable = true;
  return std::nullopt;
}

/// As in Lua, the length changes only when the last item is removed, or the one after it is set.
void update_length(lua_State* lua, lua_Integer place) {
  const auto has_item = [lua](lua_Integer at) {
    const bool is_there = lua_rawgeti(lua, assignment::contents, at) != LUA_TNIL;
    lua_pop(lua, 1);
    return is_there;
  };
  lua_rawgeti(lua, assignment::guard, guard_slot::length);
  const lua_Integer before = lua_tointeger(lua, -1);
  if (place != before && place != before + 1) return;
  lua_Integer length = before;
  while (has_item(length + 1)) ++length;
  while (length > 0 && !has_item(length)) --length;
  lua_pushinteger(lua, length);
  lua_rawseti(lua, assignment::guard, guard_slot::length);
  Meter::of(lua).charge(lua, static_cast<double>(std::abs(length - before)));
}

bool is_new_table(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) return false;
  const Guard guard = guard_of(lua, index);
  return guard != Guard::state && guard != Guard::stub;
}

void store(lua_State* lua) {
  StateWrites& writes = begin_write(lua);
  lua_pushvalue(lua, assignment::key);
  lua_pushvalue(lua, assignment::value);
  lua_rawset(lua, assignment::contents);
  note_data(lua, assignment::value, writes);
  if (const std::optional<lua_Integer> place = note_key(lua, assignment::key, writes)) update_length(lua, *place);
  if (!writes.stays_live || !is_new_table(lua, assignment::value)) return;
  luaL_getsubtable(lua, LUA_REGISTRYINDEX, noted_tables);
  lua_pushvalue(lua, assignment::contents);
  lua_rawseti(lua, -2, 2 * writes.new_tables + 1);
  lua_pushvalue(lua, assignment::key);
  lua_rawseti(lua, -2, 2 * writes.new_tables + 2);
  ++writes.new_tables;
}

/// Returns false if the table's class has no __newindex.
bool assign_by_class(lua_State* lua) {
  if (lua_rawgeti(lua, assignment::guard, guard_slot::its_class) == LUA_TNIL) return false;
  open_table(lua, -1);
  lua_pushliteral(lua, "__newindex");
  const int type = lua_rawget(lua, -2);
  if (type == LUA_TNIL) return false;
  if (type == LUA_TFUNCTION) lua_pushvalue(lua, assignment::table);
  lua_pushvalue(lua, assignment::key);
  lua_pushvalue(lua, assignment::value);
  if (type == LUA_TFUNCTION) {
    lua_call(lua, 3, 0);
  } else {
    lua_settable(lua, -3);
  }
  return true;
}

int assign_in_state(lua_State* lua) {
  lua_getmetatable(lua, assignment::table);
  lua_rawgeti(lua, assignment::guard, guard_slot::contents);
  lua_pushvalue(lua, assignment::key);
  const int old_type = lua_rawget(lua, assignment::contents);
  // Most assignments replace a number by another, and need no accounting.
  if (old_type == LUA_TNUMBER && lua_type(lua, assignment::value) == LUA_TNUMBER &&
      std::isfinite(lua_tonumber(lua, assignment::value))) {
    begin_write(lua);
    lua_pushvalue(lua, assignment::key);
    lua_pushvalue(lua, assignment::value);
    lua_rawset(lua, assignment::contents);
  } else if (old_type != LUA_TNIL || !assign_by_class(lua)) {
    store(lua);
  }
  return 0;
}

/// Replaces the constant on top of the stack by a copy of its own fields, with the same class.
void copy_constant(lua_State* lua) {
  lua_newtable(lua);
  push_class(lua, -2);
  set_class(lua, -2);
  open_table(lua, -2);
  for (lua_pushnil(lua); lua_next(lua, -3) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, -4);
  }
  lua_remove(lua, -2);
}

/// Guards the value of the key on top of the stack, if it is a new table, and all the new tables in it.
void guard_field(lua_State* lua, int contents, int depth, StateWrites& writes) {
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  const int key = lua_gettop(lua);
  const int table = key + 1;
  lua_pushvalue(lua, key);
  lua_rawget(lua, contents);
  if (!is_new_table(lua, table)) return lua_settop(lua, key);
  if (guard_of(lua, table) == Guard::constant) {
    if (holds_functions(lua, table)) return lua_settop(lua, key);
    copy_constant(lua);
    lua_pushvalue(lua, key);
    lua_pushvalue(lua, table);
    lua_rawset(lua, contents);
  }

  const bool has_savable_class = !push_class(lua, table) || guard_of(lua, -1) == Guard::constant;
  if (!has_savable_class || depth == max_table_depth || writes.bytes > max_state_bytes) {
    writes.may_not_be_savable = true;
    return lua_settop(lua, key);
  }
  take_contents(lua, table);
  lua_pushinteger(lua, length_to_first_hole(lua, -1));
  guard_as_state(lua, table);
  open_table(lua, table);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    note_key(lua, -2, writes);
    note_data(lua, -1, writes);
    const bool is_table = lua_istable(lua, -1);
    lua_pop(lua, 1);
    if (is_table) guard_field(lua, table, depth + 1, writes);
  }
  lua_settop(lua, key);
}

}  // namespace

void guard_as_state(lua_State* lua, int table) {
  set_guard(lua, table, Guard::state, guarded<assign_in_state>);
  if (lua_isnil(lua, -1)) {
    lua_pop(lua, 1);
  } else {
    set_class(lua, table);
  }
}

lua_Integer length_to_first_hole(lua_State* lua, int contents) {
  contents = lua_absindex(lua, contents);
  lua_Integer length = 0;
  for (; lua_rawgeti(lua, contents, length + 1) != LUA_TNIL; lua_pop(lua, 1)) ++length;
  lua_pop(lua, 1);
  return length;
}

void raw_set_in_state(lua_State* lua) {
  lua_pushvalue(lua, assignment::table);
  open_table(lua, -1);
  lua_getmetatable(lua, assignment::table);
  lua_insert(lua, assignment::guard);
  store(lua);
}

void set_class_in_state(lua_State* lua, int table) {
  if (!lua_isnil(lua, -1) && guard_of(lua, -1) != Guard::constant)
    throw std::runtime_error("a table of the state " + std::string(class_is_not_constant));
  begin_write(lua);
  lua_pushvalue(lua, table);
  open_table(lua, -1);  // A stub cannot have a class.
  lua_pop(lua, 1);
  set_class(lua, table);
}

bool guard_new_tables(lua_State* lua) {
  StateWrites& writes = *capabilities_of(lua).writes;
  if (writes.new_tables == 0) return !writes.may_not_be_savable;
  const Meter::Exemption exemption(Meter::of(lua));
  lua_getfield(lua, LUA_REGISTRYINDEX, noted_tables);
  const int notes = lua_gettop(lua);
  for (lua_Integer note = 0, count = std::exchange(writes.new_tables, 0); note < count; ++note) {
    lua_rawgeti(lua, notes, 2 * note + 1);
    lua_rawgeti(lua, notes, 2 * note + 2);
    guard_field(lua, notes + 1, 1, writes);
    lua_settop(lua, notes);
  }
  lua_pushnil(lua);
  lua_setfield(lua, LUA_REGISTRYINDEX, noted_tables);
  lua_pop(lua, 1);
  return !writes.may_not_be_savable;
}

}  // namespace parlor::script
