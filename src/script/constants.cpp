#include "script/constants.h"

#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <unordered_set>

namespace parlor::script {
namespace {

/// This is a key of the registry. Its list has three items for each watched local: a function, the number of one of its
/// upvalues, and that upvalue's value.
constexpr const char* watched_locals = "locals";
constexpr const char* where_changes_belong = "is a constant once the game has loaded; keep what changes in state";

int refuse_assignment(lua_State* lua) {
  const char* key = lua_isstring(lua, 2) ? lua_tostring(lua, 2) : "?";
  return luaL_error(lua, "cannot set '%s': a global, or a table made outside the game's functions, %s", key,
                    where_changes_belong);
}

int length_of_constant(lua_State* lua) {
  open_constant(lua, 1);
  lua_pushinteger(lua, static_cast<lua_Integer>(lua_rawlen(lua, 1)));
  return 1;
}

/// Compares the two values on top of the stack. Unlike ==, it tells 1 from 1.0, and a NaN is identical to itself.
bool are_identical(lua_State* lua) {
  if (lua_type(lua, -1) != LUA_TNUMBER || lua_type(lua, -2) != LUA_TNUMBER) return lua_rawequal(lua, -1, -2);
  if (lua_isinteger(lua, -1) != lua_isinteger(lua, -2)) return false;
  if (lua_isinteger(lua, -1)) return lua_rawequal(lua, -1, -2);
  return std::bit_cast<std::uint64_t>(lua_tonumber(lua, -1)) == std::bit_cast<std::uint64_t>(lua_tonumber(lua, -2));
}

class Freezer {
 public:
  explicit Freezer(lua_State* lua) : lua_(lua), queue_(lua_gettop(lua) + 1), locals_(queue_ + 1) {}

  void run() {
    lua_newtable(lua_);
    lua_newtable(lua_);
    enqueue(queue_ - 1);
    for (lua_Integer next = 1; next <= queued_; ++next) {
      if (lua_rawgeti(lua_, queue_, next) == LUA_TTABLE) {
        freeze_table();
      } else {
        watch_function();
      }
      lua_settop(lua_, locals_);
    }
    lua_setfield(lua_, LUA_REGISTRYINDEX, watched_locals);
    lua_pop(lua_, 2);
  }

 private:
  void enqueue(int index) {
    if (!lua_istable(lua_, index) && !lua_isfunction(lua_, index)) return;
    if (!seen_.insert(lua_topointer(lua_, index)).second) return;
    lua_pushvalue(lua_, index);
    lua_rawseti(lua_, queue_, ++queued_);
  }

  /// Lua asks a metatable only about keys that a table lacks, so the contents move to another table.
  void freeze_table() {
    const int table = lua_gettop(lua_);
    lua_createtable(lua_, 0, 3);
    lua_newtable(lua_);
    for (lua_pushnil(lua_); lua_next(lua_, table);) {
      enqueue(-2);
      enqueue(-1);
      lua_pushvalue(lua_, -2);
      lua_insert(lua_, -2);
      lua_rawset(lua_, table + 2);
      lua_pushvalue(lua_, -1);
      lua_pushnil(lua_);
      lua_rawset(lua_, table);
    }
    lua_setfield(lua_, -2, "__index");
    static constexpr luaL_Reg methods[]{{"__newindex", refuse_assignment}, {"__len", length_of_constant}, {}};
    luaL_setfuncs(lua_, methods, 0);
    lua_setmetatable(lua_, table);
  }

  void watch_function() {
    const int function = lua_gettop(lua_);
    if (lua_iscfunction(lua_, function)) {
      // The only library functions that keep state of their own are iterators. The others at most wrap another
      // function.
      if (!lua_getupvalue(lua_, function, 1) || lua_iscfunction(lua_, -1)) return;
      throw std::runtime_error("an iterator cannot be kept outside the game's functions");
    }
    for (int number = 1; lua_getupvalue(lua_, function, number); ++number) {
      if (seen_.insert(lua_upvalueid(lua_, function, number)).second) {
        enqueue(-1);
        lua_pushinteger(lua_, number);
        lua_pushvalue(lua_, function);
        for (int part = 0; part < 3; ++part) lua_rawseti(lua_, locals_, ++watched_);
      }
      lua_settop(lua_, function);
    }
  }

  lua_State* lua_;
  int queue_;
  int locals_;
  lua_Integer queued_ = 0;
  lua_Integer watched_ = 0;
  std::unordered_set<const void*> seen_;
};

}  // namespace

void freeze(lua_State* lua) { Freezer(lua).run(); }

void expect_constants_unchanged(lua_State* lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, watched_locals);
  const int locals = lua_gettop(lua);
  for (lua_Integer next = 1; lua_rawgeti(lua, locals, next) == LUA_TFUNCTION; next += 3) {
    lua_rawgeti(lua, locals, next + 1);
    const char* name = lua_getupvalue(lua, -2, static_cast<int>(lua_tointeger(lua, -1)));
    lua_rawgeti(lua, locals, next + 2);
    if (!are_identical(lua)) {
      throw std::runtime_error(std::string("'") + name + "' was changed, but a local of a file " +
                               where_changes_belong);
    }
    lua_settop(lua, locals);
  }
  lua_settop(lua, locals - 1);
}

bool open_constant(lua_State* lua, int index) {
  index = lua_absindex(lua, index);
  if (luaL_getmetafield(lua, index, "__index") == LUA_TNIL) return false;  // Scripts cannot set metatables.
  lua_replace(lua, index);
  return true;
}

}  // namespace parlor::script
