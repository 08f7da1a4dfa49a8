// A script's only access to anything outside its state is through `room`, math.random and table.shuffle.
#pragma once

#include "parlor/routes.h"
#include "script/lua.h"
#include "script/shape.h"

namespace parlor::script {

/// Says what one call may use. A function that needs something else raises an error.
struct Capabilities {
  Random* random = nullptr;
  BotTurn* turn = nullptr;
  const Seating* seating = nullptr;
  Step* step = nullptr;
  Context* context = nullptr;
  std::string_view module{};  // A handler names its reply handlers within this.
  // These are used only together with `step`.
  const Shape* events = nullptr;
  std::vector<std::string>* timers = nullptr;  // The timers' names, indexed by TimerId. An empty name is a free slot.
  bool has_finished = false;
};

/// Adds those functions to the table of globals on top of the stack.
void add_capabilities(lua_State* lua);
/// `capabilities` must live for as long as `lua` runs with it.
void set_capabilities(lua_State* lua, Capabilities& capabilities);
const Capabilities& capabilities_of(lua_State* lua);

void push_seat(lua_State* lua, Viewer seat);
void push_bot_turn(lua_State* lua, const BotTurn& turn);

/// Returns the script's table at `index`, as it is on the wire. nil counts as an empty table. Throws BadValue, whose
/// message starts with `name`.
Data record_at(lua_State* lua, int index, const Shape& record, int seats, std::string_view name,
               std::string_view tag = {});

}  // namespace parlor::script
