// A script's only access to anything outside its state is through `room`, math.random and table.shuffle.
#pragma once

#include "parlor/routes.h"
#include "script/sandbox/lua.h"
#include "script/values/shape.h"

namespace parlor::script {

struct StateWrites;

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
  bool has_read_seating = false;
  StateWrites* writes = nullptr;  // This is for a call that is given a match's state.
};

/// Adds those functions to the table of globals on top of the stack.
void add_capabilities(lua_State* lua, bool is_of_format_5);
/// `capabilities` must live for as long as `lua` runs with it.
void set_capabilities(lua_State* lua, Capabilities& capabilities);
inline Capabilities& capabilities_of(lua_State* lua) { return **static_cast<Capabilities**>(lua_getextraspace(lua)); }

void push_seat(lua_State* lua, Viewer seat);
void push_bot_turn(lua_State* lua, const BotTurn& turn);

}  // namespace parlor::script
