#include "script/game/lua_rules.h"

#include <algorithm>

#include "base/text.h"
#include "script/game/match.h"
#include "script/games.h"
#include "script/state/stubs.h"
#include "script/values/records.h"
#include "script/values/values.h"

namespace parlor::script {

LuaRules::LuaRules(std::string name, Files given)
    : Rules(std::move(given), "Lua with metatables and portable mathematics"),
      name_(std::move(name)),
      program_(files(), {"game.lua"}),
      outline_(read_outline(program_)) {
  outline_.info.name = name_;
  outline_.info.seats = seats(blank(fields().options).node()).max;
}

std::shared_ptr<const Rules> LuaRules::with_files(Files other) const { return stored_rules(name_, std::move(other)); }

Schema LuaRules::schema() const {
  Schema schema{client_type(fields().options), client_type(fields().view)};
  if (!fields().commands.parts.empty()) schema.command = client_type(fields().commands);
  if (!fields().events.parts.empty()) schema.event = client_type(fields().events);
  if (info().tick_rate > 0) schema.control = client_type(fields().control);
  if (info().is_world()) {
    schema.entity = client_type(fields().entity);
    schema.character = client_type(fields().character);
    schema.creation = client_type(fields().creation);
  }
  return schema;
}

Data LuaRules::complete_options(Node given) const {
  if (given.kind() != Kind::map) throw BadValue("expected a map");
  return conform(fields().options, given, {.to = Side::wire, .missing = Missing::keep_default});
}

Data LuaRules::vet_control(Node given) const { return conform(fields().control, given, {Side::wire}); }

Data LuaRules::create_character(Node creation) const {
  if (creation.kind() != Kind::map) throw BadValue("expected a map");
  const Data given = conform(fields().creation, creation, stored_to_script);
  Data character = blank(fields().character);
  if (!outline_.has("create")) return character;
  std::optional<std::string> refusal;
  Capabilities nothing;
  program_.call("create", Budget::rule, nothing, [&](lua_State* lua) {
    push_value(lua, given.node());
    lua_call(lua, 1, 2);
    if (lua_isnil(lua, -2) && lua_isstring(lua, -1)) {
      refusal = text_at(lua, -1);
    } else {
      character = record_at(lua, -2, fields().character, "character", {.missing = Missing::keep_default});
    }
  });
  if (refusal) throw BadValue(*refusal);
  return character;
}

SeatRange LuaRules::seats(Node options) const {
  SeatRange range{info().min_seats, info().seats};
  if (!outline_.has("seats")) return range;
  Capabilities nothing;
  program_.call("seats", Budget::rule, nothing, [&](lua_State* lua) {
    push_value(lua, conform(fields().options, options, stored_to_script).node());
    lua_call(lua, 1, 1);
    if (lua_istable(lua, -1)) {
      range = seats_on_top(lua);
      return;
    }
    if (!lua_isinteger(lua, -1)) throw BadValue("seats has to return a whole number, or a table with min and max");
    // The room checks the range.
    range.max = static_cast<int>(std::clamp<lua_Integer>(lua_tointeger(lua, -1), 0, max_world_seats + 1));
  });
  return range;
}

std::unique_ptr<Match> LuaRules::start(Node options, Step& step) const {
  return std::make_unique<LuaMatch>(program_, outline_, options, step);
}

std::unique_ptr<Match> LuaRules::restore(Node saved, Reals /*reals*/) const {
  return std::make_unique<LuaMatch>(program_, outline_, saved);
}

Data LuaRules::think(Node view, BotTurn& turn) const {
  Data choice;
  Capabilities capabilities{.random = &turn.random, .turn = &turn};
  program_.call("bot", Budget::search, capabilities, [&](lua_State* lua) {
    push_value(lua, conform(fields().view, view, {Side::script}).node());
    push_bot_turn(lua, turn);
    lua_call(lua, 2, 2);
    choice = info().tick_rate > 0 ? record_at(lua, -2, fields().control, "control") : command_on_top(lua);
  });
  return choice;
}

Data LuaRules::upgrade(Node saved, int /*rules_version*/) const {
  auto match = decode<LuaMatch::Saved>(saved);
  MatchState state(program_, std::move(match.state), false);
  Capabilities nothing;
  state.change("upgrade", nothing, [&](lua_State* lua) {
    decode_all_stubs(lua, MatchState::index);  // Otherwise a class that is gone would be missed only in a later call.
    if (has_upgrade()) call_with_state(lua, "upgrade", 0);
  });
  match.state = state.save();
  return encode(match);
}

Data LuaRules::command_on_top(lua_State* lua) const {
  const Shape* command = lua_type(lua, -2) == LUA_TSTRING ? fields().commands.part(text_at(lua, -2)) : nullptr;
  if (!command) {
    throw BadValue("it has to return the name of a command in fields.commands, and then its fields, but gave " +
                   (lua_isstring(lua, -2) ? quote(text_at(lua, -2)) : luaL_typename(lua, -2)));
  }
  return record_at(lua, -1, *command, command->key, {.tag = command->key});
}

std::shared_ptr<const Rules> lua_rules(std::string name, Files files) {
  try {
    return std::make_shared<LuaRules>(std::move(name), std::move(files));
  } catch (const ScriptError& error) {
    throw BadValue(error.what());
  }
}

}  // namespace parlor::script
