#include "script/game/scene.h"

#include <cmath>

#include "script/sandbox/meter.h"
#include "script/values/records.h"

namespace parlor::script {
namespace {

ScriptScene& scene_of(lua_State* lua) {
  if (lua_istable(lua, 1)) throw BadValue("call the scene's functions with a dot, not a colon");
  return *static_cast<ScriptScene*>(lua_touserdata(lua, lua_upvalueindex(1)));
}

int coordinate_at(lua_State* lua, int index) {
  constexpr double max_coordinate = 1'000'000;
  const double coordinate = luaL_checknumber(lua, index);
  luaL_argcheck(lua, std::abs(coordinate) <= max_coordinate, index, "a coordinate is from -1000000 to 1000000");
  return static_cast<int>(std::floor(coordinate));
}

Vec point_at(lua_State* lua, int index) { return {coordinate_at(lua, index), coordinate_at(lua, index + 1)}; }

int scene_show(lua_State* lua) {
  constexpr double instructions_per_entity = 50;
  ScriptScene& shown = scene_of(lua);
  const lua_Integer id = luaL_checkinteger(lua, 1);
  luaL_argcheck(lua, std::in_range<EntityId>(id), 1, "an id is from 0 to 4294967295");
  const Vec at = point_at(lua, 2);
  shown.encoded.clear();
  write_record(shown.encoded, lua, 4, shown.entity, "entity", {shown.seats});
  // Entities are charged by size, because they are kept outside Lua's memory.
  Meter::of(lua).charge(lua, instructions_per_entity + static_cast<double>(shown.encoded.size()));
  shown.scene.show(static_cast<EntityId>(id), at, Node(shown.encoded));
  return 0;
}

int scene_look(lua_State* lua) {
  const ScriptScene& shown = scene_of(lua);
  const lua_Integer seat = luaL_checkinteger(lua, 1);
  luaL_argcheck(lua, seat >= 1 && seat <= shown.seats, 1, "no such seat; they count from 1");
  shown.scene.look(static_cast<Seat>(seat - 1), point_at(lua, 2));
  return 0;
}

}  // namespace

void push_scene(lua_State* lua, ScriptScene& scene) {
  static constexpr luaL_Reg functions[]{{"look", guarded<scene_look>}, {"show", guarded<scene_show>}, {}};
  lua_createtable(lua, 0, 2);
  lua_pushlightuserdata(lua, &scene);
  luaL_setfuncs(lua, functions, 1);
}

}  // namespace parlor::script
