#include "script/state/live_tables.h"

#include <utility>

#include "script/library/capabilities.h"
#include "script/sandbox/classes.h"
#include "script/sandbox/constants.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"
#include "script/state/constant_names.h"
#include "script/state/saving.h"
#include "script/state/writes.h"
#include "script/values/encoder.h"

namespace parlor::script {
namespace {

/// This is a key of the registry. Its table has, by table, how many places more than one that table is in. As a list,
/// it has two items for each new table: the contents that hold it, and its key.
constexpr const char* table_notes = "notes";

void push_notes(lua_State* lua, StateWrites& writes) {
  if (std::exchange(writes.has_notes, true)) {
    lua_getfield(lua, LUA_REGISTRYINDEX, table_notes);
    return;
  }
  lua_newtable(lua);
  lua_pushvalue(lua, -1);
  lua_setfield(lua, LUA_REGISTRYINDEX, table_notes);
}

/// Returns the table's extra places. A constant may be in any number of them.
lua_Integer add_places(lua_State* lua, int notes, int table, int change) {
  table = lua_absindex(lua, table);
  if (guard_of(lua, table) == Guard::constant) return 0;
  lua_pushvalue(lua, table);
  lua_pushvalue(lua, table);
  lua_rawget(lua, notes);
  const lua_Integer places = lua_tointeger(lua, -1) + change;
  lua_pop(lua, 1);
  lua_pushinteger(lua, places);
  lua_rawset(lua, notes);
  return places;
}

bool is_new_table(lua_State* lua, int index) {
  if (!lua_istable(lua, index)) return false;
  const Guard guard = guard_of(lua, index);
  return guard != Guard::state && guard != Guard::stub;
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

class Reviewer {
 public:
  Reviewer(lua_State* lua, StateWrites& writes) : lua_(lua), writes_(writes), notes_(lua_gettop(lua)) {}

  void guard_new_tables() {
    for (lua_Integer note = 0; note < writes_.new_tables; ++note) {
      lua_rawgeti(lua_, notes_, 2 * note + 1);
      lua_rawgeti(lua_, notes_, 2 * note + 2);
      guard_field(notes_ + 1, 1);
      lua_settop(lua_, notes_);
    }
  }

  /// A table that has been moved out of a removed one is counted twice, until the removed one has been gone through.
  bool finds_table_in_two_places() {
    if (!has_extra_places()) return false;
    lua_newtable(lua_);
    const int removed = notes_ + 1;
    lua_Integer count = 0;
    for (lua_pushnil(lua_); lua_next(lua_, notes_) != 0; lua_settop(lua_, removed + 1)) {
      if (!lua_istable(lua_, -2) || lua_tointeger(lua_, -1) != -1) continue;
      lua_pushvalue(lua_, -2);
      lua_rawseti(lua_, removed, ++count);
    }
    for (lua_Integer next = 1; next <= count; ++next, lua_settop(lua_, removed)) {
      lua_rawgeti(lua_, removed, next);
      if (guard_of(lua_, -1) != Guard::state) continue;
      open_table(lua_, -1);
      for (lua_pushnil(lua_); lua_next(lua_, removed + 1) != 0; lua_settop(lua_, removed + 2)) {
        if (lua_istable(lua_, -1) && add_places(lua_, notes_, -1, -1) == -1) lua_rawseti(lua_, removed, ++count);
      }
    }
    return has_extra_places();
  }

 private:
  bool has_extra_places() const {
    bool is_found = false;
    for (lua_pushnil(lua_); lua_next(lua_, notes_) != 0; lua_pop(lua_, 1))
      is_found = is_found || (lua_istable(lua_, -2) && lua_tointeger(lua_, -1) > 0);
    return is_found;
  }

  /// Guards the value of the key on top of the stack, if it is a new table, and all the new tables in it.
  void guard_field(int contents, int depth) {
    if (depth == max_table_depth || writes_.bytes > max_state_bytes) writes_.may_not_be_savable = true;
    if (writes_.may_not_be_savable) return;
    luaL_checkstack(lua_, LUA_MINSTACK, nullptr);
    const int key = lua_gettop(lua_);
    const int table = key + 1;
    lua_pushvalue(lua_, key);
    lua_rawget(lua_, contents);
    if (guard_of(lua_, table) != Guard::constant) {
      if (is_new_table(lua_, table)) guard_table(table, depth, -1);
    } else if (holds_functions(lua_, table)) {
      expect_named(table);
    } else {
      copy_constant(lua_);
      lua_pushvalue(lua_, key);
      lua_pushvalue(lua_, table);
      lua_rawset(lua_, contents);
      guard_table(table, depth, 0);
    }
    lua_settop(lua_, key);
  }

  /// A new table has had no place before, which `correction` makes up for if its places have been counted.
  void guard_table(int table, int depth, int correction) {
    if (push_class(lua_, table)) expect_named(-1);
    if (guard_of(lua_, table) == Guard::open_class) writes_.may_not_be_savable = true;
    if (writes_.may_not_be_savable) return;
    add_places(lua_, notes_, table, correction);
    take_contents(lua_, table);
    lua_pushinteger(lua_, length_to_first_hole(lua_, -1));
    guard_as_state(lua_, table);
    open_table(lua_, table);
    for (lua_pushnil(lua_); lua_next(lua_, table) != 0;) {
      writes_.add_key(lua_, -2);
      writes_.add_value(lua_, -1);
      const bool is_table = lua_istable(lua_, -1);
      if (is_table) add_places(lua_, notes_, -1, 1);
      lua_pop(lua_, 1);
      if (is_table) guard_field(table, depth + 1);
    }
  }

  void expect_named(int index) {
    const auto name = guard_of(lua_, index) == Guard::constant ? name_of_constant(lua_, index) : std::nullopt;
    writes_.bytes += name.value_or("").size();
    if (!name) writes_.may_not_be_savable = true;
  }

  lua_State* lua_;
  StateWrites& writes_;
  int notes_;
};

}  // namespace

void note_stored_table(lua_State* lua) {
  StateWrites& writes = *capabilities_of(lua).writes;
  push_notes(lua, writes);
  const int notes = lua_gettop(lua);
  add_places(lua, notes, assignment::value, 1);
  if (is_new_table(lua, assignment::value)) {
    lua_pushvalue(lua, assignment::contents);
    lua_rawseti(lua, notes, 2 * writes.new_tables + 1);
    lua_pushvalue(lua, assignment::key);
    lua_rawseti(lua, notes, 2 * writes.new_tables + 2);
    ++writes.new_tables;
  }
  lua_pop(lua, 1);
}

void note_removed_table(lua_State* lua, int table) {
  push_notes(lua, *capabilities_of(lua).writes);
  add_places(lua, lua_gettop(lua), table, -1);
  lua_pop(lua, 1);
}

bool review_live_tables(lua_State* lua) {
  StateWrites& writes = *capabilities_of(lua).writes;
  if (!writes.has_notes) return !writes.may_not_be_savable;
  const Meter::Exemption exemption(Meter::of(lua));
  const int top = lua_gettop(lua);
  push_notes(lua, writes);
  Reviewer reviewer(lua, writes);
  reviewer.guard_new_tables();
  const bool is_fine = !writes.may_not_be_savable && !reviewer.finds_table_in_two_places();
  lua_settop(lua, top);
  writes.has_notes = false;
  writes.new_tables = 0;
  return is_fine;
}

}  // namespace parlor::script
