#pragma once

#include <gmock/gmock.h>

#include "base/failure.h"
#include "base/json.h"
#include "match/room_state.h"
#include "script/games.h"

namespace parlor::test {

/// A game whose one command, `run`, has this body, and whose view shows `state.out`. The body is on line 2 of game.lua,
/// and `top`, on line 1, may replace any part of the game.
std::shared_ptr<const Rules> game_that_runs(std::string_view body, std::string_view top = "");
std::shared_ptr<const Rules> lua_game(std::string source);
/// The same game, as it is made for a match that format 5 stored.
std::shared_ptr<const Rules> as_of_format_5(const std::shared_ptr<const Rules>& rules);

/// A running match, with a person in each seat.
class LuaTable {
 public:
  explicit LuaTable(const std::shared_ptr<const Rules>& rules, std::string_view options = "{}");

  match::Effects take(match::Action action, Seat seat = 0);
  /// Returns the refusal as "code: message", or else "".
  std::string act(std::string_view command = R"({"do":"run"})", Seat seat = 0);
  std::string view(Viewer viewer = 0) const { return to_json(table.view(viewer).node()); }

  match::RoomState table;
  match::Effects effects;  // of the last command
};

/// What the body leaves in `state.out`, as tostring() gives it.
std::string output_of(std::string_view body, std::string_view top = "");
/// What running it throws, or "".
std::string error_of(std::string_view body, std::string_view top = "");

}  // namespace parlor::test
