#include "script/state/writes.h"

#include <cmath>
#include <stdexcept>

#include "script/library/capabilities.h"
#include "script/sandbox/classes.h"
#include "script/sandbox/guard.h"
#include "script/state/live_tables.h"

namespace parlor::script {
namespace {

constexpr int old_value = assignment::contents + 1;

StateWrites& begin_write(lua_State* lua) {
  StateWrites& writes = *capabilities_of(lua).writes;
  if (!writes.has_any && writes.before_first) writes.before_first(lua);
  writes.has_any = true;
  return writes;
}

/// Completes the stack of an assignment, and returns the type of the old value.
int push_old_value(lua_State* lua) {
  begin_assignment(lua);
  lua_pushvalue(lua, assignment::key);
  return lua_rawget(lua, assignment::contents);
}

void store_in_state(lua_State* lua) {
  StateWrites& writes = begin_write(lua);
  store_in_contents(lua);
  if (!writes.keeps_tables) return;
  if (!lua_isnil(lua, assignment::value)) {
    writes.add_key(lua, assignment::key);
    writes.add_value(lua, assignment::value);
  }
  if (lua_istable(lua, old_value)) note_removed_table(lua, old_value);
  if (lua_istable(lua, assignment::value)) note_stored_table(lua);
}

int assign_in_state(lua_State* lua) {
  const int old_type = push_old_value(lua);
  // Most assignments replace a number by another, and need no accounting.
  if (old_type == LUA_TNUMBER && lua_type(lua, assignment::value) == LUA_TNUMBER &&
      std::isfinite(lua_tonumber(lua, assignment::value))) {
    begin_write(lua);
    lua_pushvalue(lua, assignment::key);
    lua_pushvalue(lua, assignment::value);
    lua_rawset(lua, assignment::contents);
  } else if (old_type != LUA_TNIL || !assign_by_class(lua)) {
    store_in_state(lua);
  }
  return 0;
}

}  // namespace

void StateWrites::add_value(lua_State* lua, int index) {
  constexpr std::size_t max_head_bytes = 9;
  const int type = lua_type(lua, index);
  bytes += max_head_bytes + (type == LUA_TSTRING ? text_at(lua, index).size() : 0);
  if (type == LUA_TFUNCTION || (type == LUA_TNUMBER && !std::isfinite(lua_tonumber(lua, index))))
    may_not_be_savable = true;
}

void StateWrites::add_key(lua_State* lua, int index) {
  add_value(lua, index);
  int is_whole = 0;
  lua_tointegerx(lua, index, &is_whole);
  if (is_whole == 0 && lua_type(lua, index) != LUA_TSTRING) may_not_be_savable = true;
}

void guard_as_state(lua_State* lua, int table) {
  set_guard(lua, table, Guard::state, guarded<assign_in_state>);
  if (lua_isnil(lua, -1)) {
    lua_pop(lua, 1);
  } else {
    set_class(lua, table);
  }
}

void raw_set_in_state(lua_State* lua) {
  lua_pushvalue(lua, assignment::table);
  open_table(lua, -1);  // It may be a stub.
  lua_pop(lua, 1);
  push_old_value(lua);
  store_in_state(lua);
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

}  // namespace parlor::script
