#include "script/lua_rules.h"

#include <algorithm>

#include "base/text.h"
#include "script/games.h"
#include "script/match.h"
#include "script/values.h"

namespace parlor::script {

LuaRules::LuaRules(std::string name, Files given)
    : Rules(std::move(given)), name_(std::move(name)), program_(files(), "game.lua"), outline_(read_outline(program_)) {
  outline_.info.name = name_;
  outline_.info.seats = seats(blank(fields().options).node()).max;
}

std::shared_ptr<const Rules> LuaRules::with_files(Files other) const { return lua_rules(name_, std::move(other)); }

Schema LuaRules::schema() const {
  Schema schema{client_type(fields().options), client_type(fields().view)};
  if (!fields().commands.parts.empty()) schema.command = client_type(fields().commands);
  if (!fields().events.parts.empty()) schema.event = client_type(fields().events);
  if (info().tick_rate > 0) schema.control = client_type(fields().control);
  return schema;
}

Data LuaRules::complete_options(Node given) const {
  if (given.kind() != Kind::map) throw BadValue("expected a map");
  return conform(fields().options, given, {.from = Side::wire, .to = Side::wire, .missing = Missing::keep_default});
}

Data LuaRules::vet_control(Node given) const { return conform(fields().control, given, {Side::wire, Side::wire}); }

SeatRange LuaRules::seats(Node options) const {
  SeatRange range{info().min_seats, info().seats};
  if (!outline_.has("seats")) return range;
  Capabilities nothing;
  program_.call("seats", Budget::rule, nothing, [&](lua_State* lua) {
    push_value(lua, conform(fields().options, options, options_to_script).node());
    lua_call(lua, 1, 1);
    if (lua_istable(lua, -1)) {
      range = seats_on_top(lua);
      return;
    }
    if (!lua_isinteger(lua, -1)) throw BadValue("seats has to return a whole number, or a table with min and max");
    // The room checks the range.
    range.max = static_cast<int>(std::clamp<lua_Integer>(lua_tointeger(lua, -1), 0, max_seats + 1));
  });
  return range;
}

std::unique_ptr<Match> LuaRules::start(Node options, Step& step) const {
  return std::make_unique<LuaMatch>(program_, outline_, options, step);
}

std::unique_ptr<Match> LuaRules::restore(Node saved) const {
  return std::make_unique<LuaMatch>(program_, outline_, saved);
}

Data LuaRules::think(Node view, BotTurn& turn) const {
  Data choice;
  Capabilities capabilities{.random = &turn.random, .turn = &turn};
  program_.call("bot", Budget::search, capabilities, [&](lua_State* lua) {
    push_value(lua, conform(fields().view, view, {Side::wire, Side::script}).node());
    push_bot_turn(lua, turn);
    lua_call(lua, 2, 2);
    choice = info().tick_rate > 0 ? record_at(lua, -2, fields().control, max_seats, "control") : command_on_top(lua);
  });
  return choice;
}

Data LuaRules::upgrade(Node saved, int /*rules_version*/) const {
  auto match = decode<LuaMatch::Saved>(saved);
  Capabilities nothing;
  if (has_upgrade()) match.state = changed_state(program_, "upgrade", nothing, match.state, [](lua_State*) {});
  return encode(match);
}

Data LuaRules::command_on_top(lua_State* lua) const {
  const Shape* command = lua_type(lua, -2) == LUA_TSTRING ? fields().commands.part(text_at(lua, -2)) : nullptr;
  if (!command) {
    throw BadValue("it has to return the name of a command in fields.commands, and then its fields, but gave " +
                   (lua_isstring(lua, -2) ? quote(text_at(lua, -2)) : luaL_typename(lua, -2)));
  }
  return record_at(lua, -1, *command, max_seats, command->key, command->key);
}

std::shared_ptr<const Rules> lua_rules(std::string name, Files files) {
  try {
    return std::make_shared<LuaRules>(std::move(name), std::move(files));
  } catch (const ScriptError& error) {
    throw BadValue(error.what());
  }
}

}  // namespace parlor::script
