#include "script/sandbox/classes.h"

#include "script/sandbox/guard.h"

namespace parlor::script {
namespace {

/// If Lua itself called a class's __index function, that would be given the contents and not the table.
int index_by_function(lua_State* lua) {
  lua_getmetatable(lua, 1);
  lua_rawgeti(lua, -1, guard_slot::contents);
  lua_pushvalue(lua, 2);
  if (lua_rawget(lua, -2) != LUA_TNIL) return 1;
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_pushvalue(lua, 1);
  lua_pushvalue(lua, 2);
  lua_call(lua, 2, 1);
  return 1;
}

/// Lua itself would follow a loop of tables with __call for minutes, within one instruction. Here it counts as
/// recursion.
int call_through(lua_State* lua) {
  lua_pushvalue(lua, lua_upvalueindex(1));
  lua_insert(lua, 1);
  lua_call(lua, lua_gettop(lua) - 1, LUA_MULTRET);
  return lua_gettop(lua);
}

/// Copies the key and the value on top of the stack into a guard, if they are a metamethod that Lua may have.
void copy_metamethod(lua_State* lua, int guard) {
  if (lua_type(lua, -2) != LUA_TSTRING) return;
  const std::string_view name = text_at(lua, -2);
  if (!name.starts_with("__") || name == "__gc" || name == "__mode") return;
  lua_pushvalue(lua, -2);
  lua_pushvalue(lua, -2);
  if (name == "__call" && lua_istable(lua, -1)) lua_pushcclosure(lua, call_through, 1);
  lua_rawset(lua, guard);
}

void store_in_class(lua_State* lua) {
  store_in_contents(lua);
  if (lua_rawgeti(lua, assignment::guard, guard_slot::for_instances) == LUA_TNIL) return;
  const int for_instances = lua_gettop(lua);
  lua_pushvalue(lua, assignment::key);
  lua_pushvalue(lua, assignment::value);
  copy_metamethod(lua, for_instances);
}

int assign_to_class(lua_State* lua) {
  begin_assignment(lua);
  lua_pushvalue(lua, assignment::key);
  if (lua_rawget(lua, assignment::contents) != LUA_TNIL || !assign_by_class(lua)) store_in_class(lua);
  return 0;
}

void guard_as_class(lua_State* lua, int table) {
  push_class(lua, table);
  take_contents(lua, table);
  lua_pushinteger(lua, length_to_first_hole(lua, -1));
  set_guard(lua, table, Guard::open_class, assign_to_class);
  set_class(lua, table);
}

/// Replaces the class on top of the stack by the guard of its instances, one of which is at `instance`.
void push_guard_for_instances(lua_State* lua, int instance) {
  const int its_class = lua_gettop(lua);
  const int its_guard = its_class + 1;
  const int result = its_class + 2;
  if (!has_contents(guard_of(lua, its_class))) guard_as_class(lua, its_class);
  lua_getmetatable(lua, its_class);
  if (lua_rawgeti(lua, its_guard, guard_slot::for_instances) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_guard(lua, Guard::instance);
    lua_pushvalue(lua, its_class);
    lua_rawseti(lua, result, guard_slot::its_class);
    // Many classes set `self.__index = self` only when they make an instance, and by then they are constants.
    if (guard_of(lua, its_class) == Guard::constant && !lua_rawequal(lua, its_class, instance)) {
      lua_pushvalue(lua, its_class);
      lua_setfield(lua, result, "__index");
    }
    lua_rawgeti(lua, its_guard, guard_slot::contents);
    for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) copy_metamethod(lua, result);
    lua_pushvalue(lua, result);
    lua_rawseti(lua, its_guard, guard_slot::for_instances);
  }
  lua_copy(lua, result, its_class);
  lua_settop(lua, its_class);
}

/// Gives the guard at `guard` the metamethods of the instances' guard, which is just below it.
void add_class(lua_State* lua, int guard) {
  const int for_instances = guard - 1;
  lua_rawgeti(lua, for_instances, guard_slot::its_class);
  lua_rawseti(lua, guard, guard_slot::its_class);
  for (lua_pushnil(lua); lua_next(lua, for_instances) != 0; lua_pop(lua, 1)) {
    const std::string_view name = lua_type(lua, -2) == LUA_TSTRING ? text_at(lua, -2) : "";
    if (name != "__index" && name != "__newindex") copy_metamethod(lua, guard);
  }
  if (lua_getfield(lua, for_instances, "__index") == LUA_TFUNCTION) {
    lua_pushcclosure(lua, index_by_function, 1);
    lua_setfield(lua, guard, "__index");
    return;
  }
  lua_rawgeti(lua, guard, guard_slot::contents);
  lua_pushvalue(lua, for_instances);
  lua_setmetatable(lua, -2);
}

/// Gives the table a new guard, without the metamethods of its class.
void remove_class(lua_State* lua, int table) {
  lua_getmetatable(lua, table);
  const int old = lua_gettop(lua);
  const Guard kind = guard_of(lua, table);
  if (lua_rawgeti(lua, old, guard_slot::its_class) != LUA_TNIL) {
    lua_getfield(lua, old, "__newindex");
    const lua_CFunction on_assignment = lua_tocfunction(lua, -1);
    lua_rawgeti(lua, old, guard_slot::contents);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    lua_rawgeti(lua, old, guard_slot::length);
    set_guard(lua, table, kind, on_assignment);
    lua_getmetatable(lua, table);
    lua_rawgeti(lua, old, guard_slot::for_instances);
    lua_rawseti(lua, -2, guard_slot::for_instances);
  }
  lua_settop(lua, old - 1);
}

}  // namespace

bool push_class(lua_State* lua, int table) {
  if (lua_getmetatable(lua, table) == 0) {
    lua_pushnil(lua);
    return false;
  }
  lua_rawgeti(lua, -1, guard_slot::its_class);
  lua_remove(lua, -2);
  return !lua_isnil(lua, -1);
}

void set_class(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  if (!lua_isnil(lua, -1)) push_guard_for_instances(lua, table);
  if (!has_contents(guard_of(lua, table))) {
    lua_setmetatable(lua, table);
    return;
  }
  const int for_instances = lua_gettop(lua);
  remove_class(lua, table);
  if (!lua_isnil(lua, for_instances)) {
    lua_getmetatable(lua, table);
    add_class(lua, for_instances + 1);
  }
  lua_settop(lua, for_instances - 1);
}

void raw_set_in_class(lua_State* lua) {
  begin_assignment(lua);
  store_in_class(lua);
}

}  // namespace parlor::script
