#include "script/sandbox/constants.h"

#include <bit>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <unordered_set>

#include "script/sandbox/classes.h"
#include "script/sandbox/guard.h"

namespace parlor::script {
namespace {

/// This is a key of the registry. Its list has three items for each watched local: a function, the number of one of its
/// upvalues, and that upvalue's value.
constexpr const char* watched_locals = "locals";
constexpr const char* where_changes_belong = "is a constant once the game has loaded; keep what changes in state";

int assign_to_constant(lua_State* lua) {
  // The guard of a class's instances has already done what `self.__index = self` asks for.
  if (lua_rawequal(lua, 1, 3) && lua_type(lua, 2) == LUA_TSTRING && text_at(lua, 2) == "__index") {
    open_table(lua, 1);
    lua_pushvalue(lua, 2);
    if (lua_rawget(lua, 1) == LUA_TNIL || lua_rawequal(lua, -1, 3)) return 0;
  }
  return refuse_change_of_constant(lua);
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
  explicit Freezer(lua_State* lua)
      : lua_(lua), queue_(lua_gettop(lua) + 1), classes_(queue_ + 1), locals_(queue_ + 2) {}

  void run() {
    lua_newtable(lua_);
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
    // Only now is each class a constant.
    for (lua_pushnil(lua_); lua_next(lua_, classes_) != 0;) set_class(lua_, -2);
    lua_pop(lua_, 3);
  }

 private:
  void enqueue(int index) {
    if (!lua_istable(lua_, index) && !lua_isfunction(lua_, index)) return;
    if (!seen_.insert(lua_topointer(lua_, index)).second) return;
    lua_pushvalue(lua_, index);
    lua_rawseti(lua_, queue_, ++queued_);
  }

  void freeze_table() {
    const int table = lua_gettop(lua_);
    if (push_class(lua_, table)) enqueue(-1);
    const int its_class = table + 1;
    const int contents = table + 2;
    if (guard_of(lua_, table) == Guard::open_class) {
      lua_pushvalue(lua_, table);
      open_table(lua_, contents);
      lua_pushnil(lua_);
      lua_setmetatable(lua_, contents);
    } else {
      take_contents(lua_, table);
    }
    for (lua_pushnil(lua_); lua_next(lua_, contents) != 0; lua_pop(lua_, 1)) {
      enqueue(-2);
      enqueue(-1);
    }
    lua_pushinteger(lua_, static_cast<lua_Integer>(lua_rawlen(lua_, contents)));
    set_guard(lua_, table, Guard::constant, assign_to_constant);
    if (lua_rawequal(lua_, table, its_class)) {
      set_class(lua_, table);
    } else {
      lua_rawset(lua_, classes_);
    }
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
  int classes_;
  int locals_;
  lua_Integer queued_ = 0;
  lua_Integer watched_ = 0;
  std::unordered_set<const void*> seen_;
};

/// Searches the fields of the table on top of the stack, and pops it.
bool finds_function(lua_State* lua) {
  lua_newtable(lua);
  const int queue = lua_gettop(lua);
  std::unordered_set<const void*> seen{lua_topointer(lua, -2)};
  lua_pushvalue(lua, -2);
  lua_rawseti(lua, queue, 1);
  bool is_found = false;
  for (lua_Integer next = 1; !is_found && lua_rawgeti(lua, queue, next) == LUA_TTABLE; ++next) {
    open_table(lua, -1);
    for (lua_pushnil(lua); lua_next(lua, queue + 1) != 0; lua_settop(lua, queue + 2)) {
      if (lua_isfunction(lua, -1)) is_found = true;
      if (lua_istable(lua, -1) && seen.insert(lua_topointer(lua, -1)).second) lua_rawseti(lua, queue, std::ssize(seen));
    }
    lua_settop(lua, queue);
  }
  lua_settop(lua, queue - 2);
  return is_found;
}

}  // namespace

void freeze(lua_State* lua) { Freezer(lua).run(); }

int refuse_change_of_constant(lua_State* lua) {
  const char* key = lua_isstring(lua, 2) ? lua_tostring(lua, 2) : "a key";
  return luaL_error(lua, "cannot set '%s': a global, or a table made outside the game's functions, %s", key,
                    where_changes_belong);
}

const char* restore_file_locals(lua_State* lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, watched_locals);
  const int locals = lua_gettop(lua);
  const char* changed = nullptr;
  for (lua_Integer next = 1; lua_rawgeti(lua, locals, next) == LUA_TFUNCTION; next += 3) {
    lua_rawgeti(lua, locals, next + 1);
    const auto number = static_cast<int>(lua_tointeger(lua, -1));
    lua_getupvalue(lua, locals + 1, number);
    lua_rawgeti(lua, locals, next + 2);
    if (!are_identical(lua)) changed = lua_setupvalue(lua, locals + 1, number);
    lua_settop(lua, locals);
  }
  lua_settop(lua, locals - 1);
  return changed;
}

void expect_constants_unchanged(lua_State* lua) {
  if (const char* name = restore_file_locals(lua))
    throw std::runtime_error(std::string("'") + name + "' was changed, but a local of a file " + where_changes_belong);
}

void for_each_file_local(lua_State* lua, const std::function<void(std::string_view, std::string_view)>& visit) {
  lua_getfield(lua, LUA_REGISTRYINDEX, watched_locals);
  const int locals = lua_gettop(lua);
  for (lua_Integer next = 1; lua_rawgeti(lua, locals, next) == LUA_TFUNCTION; next += 3) {
    lua_Debug function{};
    lua_pushvalue(lua, -1);
    lua_getinfo(lua, ">S", &function);
    lua_rawgeti(lua, locals, next + 1);
    const char* name = lua_getupvalue(lua, locals + 1, static_cast<int>(lua_tointeger(lua, -1)));
    lua_rawgeti(lua, locals, next + 2);
    visit(std::string_view(function.source).substr(1), name);  // Lua marks the name of a file with an @.
    lua_settop(lua, locals);
  }
  lua_settop(lua, locals - 1);
}

bool holds_functions(lua_State* lua, int constant) {
  constant = lua_absindex(lua, constant);
  luaL_checkstack(lua, LUA_MINSTACK, nullptr);
  lua_getmetatable(lua, constant);
  const int guard = lua_gettop(lua);
  if (lua_rawgeti(lua, guard, guard_slot::holds_functions) == LUA_TNIL) {
    lua_pushvalue(lua, constant);
    lua_pushboolean(lua, finds_function(lua));
    lua_pushvalue(lua, -1);
    lua_rawseti(lua, guard, guard_slot::holds_functions);
  }
  const bool answer = lua_toboolean(lua, -1);
  lua_settop(lua, guard - 1);
  return answer;
}

}  // namespace parlor::script
