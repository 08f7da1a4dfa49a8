#include "script/library/math.h"

#include <cmath>
#include <numbers>

#include "parlor/math.h"

namespace parlor::script {
namespace {

thread_local bool uses_pow_of_system = false;

int return_number(lua_State* lua, double number) {
  lua_pushnumber(lua, number);
  return 1;
}

template <double (*function)(double)>
int math_of_one(lua_State* lua) {
  return return_number(lua, function(luaL_checknumber(lua, 1)));
}

double in_degrees(double radians) { return radians * (180 / std::numbers::pi); }
double in_radians(double degrees) { return degrees * (std::numbers::pi / 180); }

int math_atan(lua_State* lua) {
  const double y = luaL_checknumber(lua, 1);
  return return_number(lua, math::atan2(y, luaL_optnumber(lua, 2, 1)));
}

int math_log(lua_State* lua) {
  const double x = luaL_checknumber(lua, 1);
  if (lua_isnoneornil(lua, 2)) return return_number(lua, math::log(x));
  const double base = luaL_checknumber(lua, 2);
  if (base == 2) return return_number(lua, math::log2(x));
  if (base == 10) return return_number(lua, math::log10(x));
  return return_number(lua, math::log(x) / math::log(base));
}

int math_pow(lua_State* lua) {
  const double base = luaL_checknumber(lua, 1);
  return return_number(lua, math::pow(base, luaL_checknumber(lua, 2)));
}

}  // namespace

void add_portable_math(lua_State* lua) {
  // Lua 5.4 has no atan2 or pow, but libraries for games were mostly written for 5.1.
  static constexpr luaL_Reg functions[]{{"acos", math_of_one<math::acos>},
                                        {"asin", math_of_one<math::asin>},
                                        {"atan", math_atan},
                                        {"atan2", math_atan},
                                        {"cos", math_of_one<math::cos>},
                                        {"deg", math_of_one<in_degrees>},
                                        {"exp", math_of_one<math::exp>},
                                        {"log", math_log},
                                        {"pow", math_pow},
                                        {"rad", math_of_one<in_radians>},
                                        {"sin", math_of_one<math::sin>},
                                        {"tan", math_of_one<math::tan>},
                                        {}};
  luaL_setfuncs(lua, functions, 0);
}

void use_pow_of_system(bool is_wanted) { uses_pow_of_system = is_wanted; }

/// cmake/lua.cmake makes Lua call this in place of pow.
extern "C" double parlor_lua_pow(double base, double exponent) {
  return uses_pow_of_system ? std::pow(base, exponent) : math::pow(base, exponent);
}

}  // namespace parlor::script
