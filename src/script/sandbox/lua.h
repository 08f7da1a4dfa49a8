// Lua's C++ build raises its errors as exceptions, so destructors run in the frames that they cross.
#pragma once

#include <exception>
#include <lua.hpp>
#include <string_view>

namespace parlor::script {

/// Turns a C++ exception into a Lua error. Otherwise Lua would catch the exception, and lose its message.
template <lua_CFunction function>
int guarded(lua_State* lua) {
  try {
    return function(lua);
  } catch (const std::exception& error) {
    return luaL_error(lua, "%s", error.what());
  }
}

/// Raises an error unless the value is a string or a number.
inline std::string_view text_at(lua_State* lua, int index) {
  std::size_t size = 0;
  const char* text = luaL_checklstring(lua, index, &size);
  return {text, size};
}

inline void push_text(lua_State* lua, std::string_view text) { lua_pushlstring(lua, text.data(), text.size()); }

}  // namespace parlor::script
