#include "script/sandbox/guard.h"

#include <array>

namespace parlor::script {
namespace {

// A script cannot make a pointer, so it cannot forge a guard.
std::array guard_kinds{Guard::none, Guard::constant, Guard::state, Guard::stub, Guard::instance};

/// Reads the metatable on top of the stack.
Guard kind_on_top(lua_State* lua) {
  lua_rawgeti(lua, -1, guard_slot::kind);
  const auto* kind = static_cast<const Guard*>(lua_touserdata(lua, -1));
  lua_pop(lua, 1);
  return kind ? *kind : Guard::none;
}

bool has_contents(Guard guard) { return guard == Guard::constant || guard == Guard::state; }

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

/// Copies the metamethods of the table on top of the stack, except those for which `is_left_out` is true.
void copy_metamethods(lua_State* lua, int target, bool (*is_left_out)(std::string_view)) {
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    if (lua_type(lua, -2) != LUA_TSTRING) continue;
    const std::string_view name = text_at(lua, -2);
    if (!name.starts_with("__") || is_left_out(name)) continue;
    lua_pushvalue(lua, -2);
    lua_pushvalue(lua, -2);
    lua_rawset(lua, target);
  }
}

/// Replaces the constant on top of the stack by the guard of its instances.
void push_guard_for_instances(lua_State* lua) {
  const int constant = lua_gettop(lua);
  const int its_guard = constant + 1;
  const int result = constant + 2;
  lua_getmetatable(lua, constant);
  if (lua_rawgeti(lua, its_guard, guard_slot::for_instances) == LUA_TNIL) {
    lua_pop(lua, 1);
    push_guard(lua, Guard::instance);
    lua_pushvalue(lua, constant);
    lua_rawseti(lua, result, guard_slot::its_class);
    // Many classes set `self.__index = self` only when they make an instance, and by then they are constants.
    lua_pushvalue(lua, constant);
    lua_setfield(lua, result, "__index");
    lua_rawgeti(lua, its_guard, guard_slot::contents);
    copy_metamethods(lua, result, [](std::string_view name) { return name == "__gc" || name == "__mode"; });
    lua_pushvalue(lua, result);
    lua_rawseti(lua, its_guard, guard_slot::for_instances);
  }
  lua_copy(lua, result, constant);
  lua_settop(lua, constant);
}

/// Gives the guard at `guard` the metamethods of the instances' guard, which is just below it.
void add_class(lua_State* lua, int guard) {
  const int for_instances = guard - 1;
  lua_rawgeti(lua, for_instances, guard_slot::its_class);
  lua_rawseti(lua, guard, guard_slot::its_class);
  lua_pushvalue(lua, for_instances);
  copy_metamethods(lua, guard, [](std::string_view name) { return name == "__index" || name == "__newindex"; });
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
  const Guard kind = kind_on_top(lua);
  if (lua_rawgeti(lua, old, guard_slot::its_class) != LUA_TNIL) {
    lua_getfield(lua, old, "__newindex");
    const lua_CFunction on_assignment = lua_tocfunction(lua, -1);
    lua_rawgeti(lua, old, guard_slot::contents);
    lua_pushnil(lua);
    lua_setmetatable(lua, -2);
    lua_rawgeti(lua, old, guard_slot::length);
    set_guard(lua, table, kind, on_assignment);
  }
  lua_settop(lua, old - 1);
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
  lua_pushlightuserdata(lua, &guard_kinds.at(static_cast<std::size_t>(kind)));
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

bool push_class(lua_State* lua, int table) {
  if (lua_getmetatable(lua, table) == 0) {
    lua_pushnil(lua);
    return false;
  }
  if (kind_on_top(lua) != Guard::none) {
    lua_rawgeti(lua, -1, guard_slot::its_class);
    lua_remove(lua, -2);
  }
  return !lua_isnil(lua, -1);
}

void set_class(lua_State* lua, int table) {
  table = lua_absindex(lua, table);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  if (guard_of(lua, -1) == Guard::constant) push_guard_for_instances(lua);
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

}  // namespace parlor::script
