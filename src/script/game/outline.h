#pragma once

#include <set>

#include "script/sandbox/program.h"
#include "script/values/declarations.h"

namespace parlor::script {

/// Holds what a game's Lua table declares about the game.
struct Outline {
  Info info;  // This has no name. It also has no seats if a function gives them.
  Declarations fields;
  std::set<std::string, std::less<>> functions;
  bool has_one_view = false;  // Its function `view` takes no seat.

  bool has(std::string_view function) const { return functions.contains(function); }
};

/// Throws ScriptError.
Outline read_outline(const Program& game);

/// Reads a number of seats, or a table with min and max, from the top of the stack. Throws Mistake.
SeatRange seats_on_top(lua_State* lua, int most = max_seats);

/// Returns the keys of the table on top of the stack. Throws Mistake for a key that is not in `known`, which has spaces
/// between its words.
std::vector<std::string> known_keys(lua_State* lua, std::string_view known);

}  // namespace parlor::script
