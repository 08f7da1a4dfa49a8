#include "script/library/forbidden.h"

#include <algorithm>
#include <array>

#include "script/sandbox/classes.h"

namespace parlor::script {
namespace {

struct ForbiddenName {
  std::string_view name;
  std::string_view reason;
  bool is_global = true;
};

constexpr std::string_view reaches_outside = "is not available, because a replay has to give the same match";
constexpr std::string_view loads_code = "is not available, because a match is stored with all its code; use require";
constexpr std::string_view has_native_sizes = "is not available, because its sizes differ among machines";

constexpr std::array forbidden_names{
    ForbiddenName{"collectgarbage", "is not available, because many rooms share one Lua state"},
    ForbiddenName{"coroutine", "is not available, because a waiting function cannot be saved; use state and timers"},
    ForbiddenName{"debug", "is not available, because it could change what other rooms use"},
    ForbiddenName{"dofile", loads_code},
    ForbiddenName{"io", reaches_outside},
    ForbiddenName{"load", loads_code},
    ForbiddenName{"loadfile", loads_code},
    ForbiddenName{"loadstring", loads_code},
    ForbiddenName{"os", "is not available, because a replay has to give the same match; use room.now or context.now"},
    ForbiddenName{"package", loads_code},
    ForbiddenName{"unpack", "is table.unpack in Lua 5.4"},
    ForbiddenName{"dump", loads_code, false},
    ForbiddenName{"pack", has_native_sizes, false},
    ForbiddenName{"packsize", has_native_sizes, false},
    ForbiddenName{"randomseed", "is not available, because each room already has a secret seed", false},
    ForbiddenName{"unpack", has_native_sizes, false},
};

constexpr std::array missing_libraries{"coroutine", "debug", "io", "os"};
constexpr const char* stand_ins = "stand-ins";  // This is a key of the registry.

template <std::size_t library>
int refuse_call(lua_State* lua) {
  const char* name = missing_libraries[library];
  const std::string reason(std::ranges::find(forbidden_names, name, &ForbiddenName::name)->reason);
  return luaL_error(lua, "%s %s", name, reason.c_str());
}

template <std::size_t library>
int index_stand_in(lua_State* lua) {
  lua_pushcfunction(lua, refuse_call<library>);
  return 1;
}

}  // namespace

void add_stand_ins(lua_State* lua) {
  constexpr std::array indexers{index_stand_in<0>, index_stand_in<1>, index_stand_in<2>, index_stand_in<3>};
  lua_newtable(lua);
  for (std::size_t library = 0; library < missing_libraries.size(); ++library) {
    lua_newtable(lua);
    lua_newtable(lua);
    lua_pushcfunction(lua, indexers.at(library));
    lua_setfield(lua, -2, "__index");
    set_class(lua, -2);
    lua_pushvalue(lua, -1);
    lua_setglobal(lua, missing_libraries.at(library));
    lua_setfield(lua, -2, missing_libraries.at(library));
  }
  lua_setfield(lua, LUA_REGISTRYINDEX, stand_ins);
}

void remove_stand_ins(lua_State* lua) {
  lua_getfield(lua, LUA_REGISTRYINDEX, stand_ins);
  for (const char* name : missing_libraries) {
    lua_getfield(lua, -1, name);
    lua_getglobal(lua, name);
    // A script may have a global of its own with that name.
    if (lua_rawequal(lua, -1, -2)) {
      lua_pushnil(lua);
      lua_setglobal(lua, name);
    }
    lua_pop(lua, 2);
  }
  lua_pop(lua, 1);
}

std::string advice_on_forbidden_name(std::string_view error_text) {
  if (error_text.find(" a nil value (") == std::string_view::npos) return "";
  for (const auto& [name, reason, is_global] : forbidden_names) {
    const auto is_named_as = [&](const char* kind) { return error_text.ends_with(kind + std::string(name) + "')"); };
    // Libraries often keep a global in a local of the same name.
    if (is_global ? is_named_as("(global '") || is_named_as("(upvalue '") : is_named_as("(field '"))
      return "; " + std::string(name) + " " + std::string(reason);
  }
  return "";
}

}  // namespace parlor::script
