#include "script/sandbox/guard.h"

#include <cstdlib>

#include "script/sandbox/meter.h"

namespace parlor::script {
namespace {

/// Reads the guard on top of the stack. A string's metatable has no kind.
Guard kind_on_top(lua_State* lua) {
  lua_rawgeti(lua, -1, guard_slot::kind);
  const auto kind = static_cast<Guard>(lua_tointeger(lua, -1));
  lua_pop(lua, 1);
  return kind;
}

/// Replaces the guard on top of the stack, which is that of a stub, by the guard of the decoded table.
void decode_stub_on_top(lua_State* lua, int table) {
  lua_rawgeti(lua, -1, guard_slot::contents);
  lua_pushvalue(lua, table);
  lua_call(lua, 1, 0);
  lua_pop(lua, 1);
  lua_getmetatable(lua, table);
}

int guarded_length(lua_State* lua) {
  lua_getmetatable(lua, 1);
  lua_rawgeti(lua, -1, guard_slot::length);
  return 1;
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
  lua_pop(lua, 1);
  if (place != before && place != before + 1) return;
  lua_Integer length = before;
  while (has_item(length + 1)) ++length;
  while (length > 0 && !has_item(length)) --length;
  lua_pushinteger(lua, length);
  lua_rawseti(lua, assignment::guard, guard_slot::length);
  Meter::of(lua).charge(lua, static_cast<double>(std::abs(length - before)));
}

}  // namespace

Guard guard_of(lua_State* lua, int index) {
  if (lua_getmetatable(lua, index) == 0) return Guard::none;
  const Guard kind = kind_on_top(lua);
  lua_pop(lua, 1);
  return kind;
}

Guard open_table(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  if (lua_getmetatable(lua, index) == 0) return Guard::none;
  Guard kind = kind_on_top(lua);
  if (kind == Guard::stub) {
    decode_stub_on_top(lua, index);
    kind = Guard::state;
  }
  if (has_contents(kind)) {
    lua_rawgeti(lua, -1, guard_slot::contents);
    lua_replace(lua, index);
  }
  lua_pop(lua, 1);
  return kind;
}

lua_Integer length_of(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  lua_pushvalue(lua, table);
  const bool is_guarded = has_contents(open_table(lua, -1));
  lua_pop(lua, 1);
  if (!is_guarded) return static_cast<lua_Integer>(lua_rawlen(lua, table));
  lua_getmetatable(lua, table);
  lua_rawgeti(lua, -1, guard_slot::length);
  const lua_Integer length = lua_tointeger(lua, -1);
  lua_pop(lua, 2);
  return length;
}

void push_guard(lua_State* lua, Guard kind) {
  lua_createtable(lua, guard_slot::its_class, 3);
  lua_pushinteger(lua, static_cast<lua_Integer>(kind));
  lua_rawseti(lua, -2, guard_slot::kind);
}

void set_guard(lua_State* lua, int table, Guard kind, lua_CFunction on_assignment) {
  table = lua_absindex(lua, table);
  push_guard(lua, kind);
  lua_insert(lua, -3);
  lua_rawseti(lua, -3, guard_slot::length);
  lua_pushvalue(lua, -1);
  lua_rawseti(lua, -3, guard_slot::contents);
  lua_setfield(lua, -2, "__index");
  lua_pushcfunction(lua, on_assignment);
  lua_setfield(lua, -2, "__newindex");
  lua_pushcfunction(lua, guarded_length);
  lua_setfield(lua, -2, "__len");
  lua_setmetatable(lua, table);
}

lua_Integer length_to_first_hole(lua_State* lua, int contents) {
  contents = lua_absindex(lua, contents);
  lua_Integer length = 0;
  for (; lua_rawgeti(lua, contents, length + 1) != LUA_TNIL; lua_pop(lua, 1)) ++length;
  lua_pop(lua, 1);
  return length;
}

void take_contents(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  lua_newtable(lua);
  const int contents = lua_gettop(lua);
  for (lua_pushnil(lua); lua_next(lua, table) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, contents);
    lua_pushvalue(lua, -1);
    lua_pushnil(lua);
    lua_rawset(lua, table);
  }
}

void begin_assignment(lua_State* lua) {
  lua_getmetatable(lua, assignment::table);
  lua_rawgeti(lua, assignment::guard, guard_slot::contents);
}

void store_in_contents(lua_State* lua) {
  lua_pushvalue(lua, assignment::key);
  lua_pushvalue(lua, assignment::value);
  lua_rawset(lua, assignment::contents);
  if (lua_type(lua, assignment::key) != LUA_TNUMBER) return;
  int is_whole = 0;
  const lua_Integer place = lua_tointegerx(lua, assignment::key, &is_whole);  // Lua takes 2.0 for 2.
  if (is_whole != 0) update_length(lua, place);
}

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

}  // namespace parlor::script
