#include "script/library/metatables.h"

#include <stdexcept>

#include "script/sandbox/classes.h"
#include "script/sandbox/constants.h"
#include "script/sandbox/guard.h"
#include "script/state/writes.h"

namespace parlor::script {
namespace {

bool is_of_state(Guard guard) { return guard == Guard::state || guard == Guard::stub; }

int get_metatable(lua_State* lua) {
  luaL_checkany(lua, 1);
  lua_settop(lua, 1);
  if (!lua_istable(lua, 1)) {
    lua_pushnil(lua);
  } else if (luaL_getmetafield(lua, 1, "__metatable") == LUA_TNIL) {
    push_class(lua, 1);
  }
  return 1;
}

void refuse_finalizer(lua_State* lua, int metatable) {
  lua_pushvalue(lua, metatable);
  open_table(lua, -1);
  lua_pushliteral(lua, "__gc");
  if (lua_rawget(lua, -2) != LUA_TNIL)
    throw std::runtime_error("__gc is not available, because a replay has to give the same match");
  lua_pop(lua, 2);
}

int set_metatable(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_argexpected(lua, lua_type(lua, 2) == LUA_TNIL || lua_istable(lua, 2), 2, "nil or table");
  lua_settop(lua, 2);
  if (luaL_getmetafield(lua, 1, "__metatable") != LUA_TNIL) throw std::runtime_error("this metatable is protected");
  if (is_of_state(guard_of(lua, 2))) throw std::runtime_error("a table of the state cannot be a metatable");
  if (lua_istable(lua, 2)) refuse_finalizer(lua, 2);

  push_class(lua, 1);
  const bool is_change = lua_rawequal(lua, 2, 3) == 0;
  lua_settop(lua, 2);
  const Guard guard = guard_of(lua, 1);
  if (is_change && guard == Guard::constant) {
    lua_pushliteral(lua, "its metatable");
    lua_replace(lua, 2);
    return refuse_change_of_constant(lua);
  }
  if (is_change && is_of_state(guard)) {
    set_class_in_state(lua, 1);
  } else if (is_change) {
    set_class(lua, 1);
  }
  lua_settop(lua, 1);
  return 1;
}

int raw_equal(lua_State* lua) {
  luaL_checkany(lua, 2);
  lua_pushboolean(lua, lua_rawequal(lua, 1, 2));
  return 1;
}

int raw_get(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checkany(lua, 2);
  lua_settop(lua, 2);
  open_table(lua, 1);
  lua_rawget(lua, 1);
  return 1;
}

int raw_length(lua_State* lua) {
  luaL_argexpected(lua, lua_istable(lua, 1) || lua_type(lua, 1) == LUA_TSTRING, 1, "table or string");
  lua_pushinteger(lua, lua_istable(lua, 1) ? length_of(lua, 1) : std::ssize(text_at(lua, 1)));
  return 1;
}

int raw_set(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  luaL_checkany(lua, 3);
  lua_settop(lua, 3);
  const Guard guard = guard_of(lua, 1);
  if (guard == Guard::constant) return refuse_change_of_constant(lua);
  if (is_of_state(guard)) {
    raw_set_in_state(lua);
  } else if (guard == Guard::open_class) {
    raw_set_in_class(lua);
  } else {
    lua_rawset(lua, 1);
  }
  lua_settop(lua, 1);
  return 1;
}

}  // namespace

void add_metatable_functions(lua_State* lua) {
  static constexpr luaL_Reg functions[]{{"getmetatable", get_metatable},
                                        {"rawequal", raw_equal},
                                        {"rawget", raw_get},
                                        {"rawlen", raw_length},
                                        {"rawset", guarded<raw_set>},
                                        {"setmetatable", guarded<set_metatable>},
                                        {}};
  luaL_setfuncs(lua, functions, 0);
}

}  // namespace parlor::script
