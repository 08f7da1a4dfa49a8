# Lua computes ^ with the system's pow, whose last bit differs among systems. So Lua's static library becomes one object
# of Parlor's own, in which that name is changed. src/script/library/math.cpp has the function that it then calls.
pkg_check_modules(lua REQUIRED lua5.4-c++)
find_library(lua_archive "${CMAKE_STATIC_LIBRARY_PREFIX}lua5.4-c++${CMAKE_STATIC_LIBRARY_SUFFIX}"
             HINTS ${lua_LIBRARY_DIRS} REQUIRED)

set(lua_object "${PROJECT_BINARY_DIR}/lua${CMAKE_CXX_OUTPUT_EXTENSION}")
add_custom_command(
  OUTPUT "${lua_object}"
  DEPENDS "${lua_archive}"
  COMMAND "${CMAKE_LINKER}" -r --whole-archive "${lua_archive}" -o "${lua_object}"
  COMMAND "${CMAKE_OBJCOPY}" --redefine-sym pow=parlor_lua_pow "${lua_object}"
  VERBATIM)
