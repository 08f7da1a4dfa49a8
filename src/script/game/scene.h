// The scene that a world's `show` is given.
#pragma once

#include "parlor/scene.h"
#include "script/sandbox/lua.h"
#include "script/values/shape.h"

namespace parlor::script {

struct ScriptScene {
  UntypedScene& scene;
  const Shape& entity;
  int seats;
  std::string encoded{};
};

/// `scene` must live until the call ends. A script has nowhere to keep the table for longer.
void push_scene(lua_State* lua, ScriptScene& scene);

}  // namespace parlor::script
