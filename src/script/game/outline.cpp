#include "script/game/outline.h"

#include <boost/algorithm/string/split.hpp>

#include "base/spelling.h"
#include "base/text.h"
#include "script/library/order.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/mistake.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

/// Raise this when the same script and inputs would give a different match.
constexpr int sandbox_version = 1;

constexpr std::string_view game_keys =
    "apply awaits bot bots_cover character check create drop_in endless enter fields late_join max_lag on_clock "
    "on_resume on_seat on_timer seats secrets setup show sight signals steer teams tick tick_rate turn_ms upgrade view";

int number_setting(lua_State* lua, const std::string& key, int min, int max) {
  const lua_Integer number = lua_tointeger(lua, -1);
  if (lua_isinteger(lua, -1) && number >= min && number <= max) return static_cast<int>(number);
  throw Mistake(key, key + ": expected a whole number from " + std::to_string(min) + " to " + std::to_string(max));
}

bool switch_setting(lua_State* lua, const std::string& key) {
  if (!lua_isboolean(lua, -1)) throw Mistake(key, key + ": expected true or false");
  return lua_toboolean(lua, -1);
}

/// Looks at the function on top of the stack.
bool takes_two_arguments(lua_State* lua) {
  lua_Debug function{};
  lua_pushvalue(lua, -1);
  lua_getinfo(lua, ">u", &function);
  return function.nparams >= 2 || function.isvararg != 0;
}

/// This is read first, because a world may have more seats.
void read_sight(lua_State* lua, Info& info) {
  constexpr int max_sight = 1'000'000;
  constexpr int usual_world_seats = 100;
  if (lua_getfield(lua, 1, "sight") != LUA_TNIL) {
    info.sight = number_setting(lua, "sight", 1, max_sight);
    info.drop_in = true;
    info.seats = usual_world_seats;
  }
  lua_pop(lua, 1);
}

/// Reads the value on top of the stack.
void read_member(lua_State* lua, const std::string& key, Outline& outline) {
  Info& info = outline.info;
  if (key == "fields") {
    outline.fields = read_declarations(value_at(lua, -1, key).node());
  } else if (key == "seats" && !lua_isfunction(lua, -1)) {
    const SeatRange seats = seats_on_top(lua, info.is_world() ? max_world_seats : max_seats);
    info.min_seats = seats.min;
    info.seats = seats.max;
  } else if (key == "teams") {
    info.teams = number_setting(lua, key, 2, max_seats);
  } else if (key == "late_join") {
    info.late_join = switch_setting(lua, key);
  } else if (key == "endless") {
    info.endless = switch_setting(lua, key);
  } else if (key == "turn_ms") {
    info.turn_ms = number_setting(lua, key, 100, 86'400'000);
  } else if (key == "tick_rate") {
    info.tick_rate = number_setting(lua, key, 10, 120);
  } else if (key == "max_lag") {
    info.max_lag = number_setting(lua, key, 0, 120);
  } else if (key == "drop_in") {
    info.drop_in = switch_setting(lua, key);
  } else if (key == "signals") {
    info.signals = switch_setting(lua, key);
  } else if (key == "secrets") {
    info.secrets = switch_setting(lua, key);
  } else if (key == "bots_cover") {
    info.bots_cover = switch_setting(lua, key);
  } else if (lua_isfunction(lua, -1)) {
    outline.functions.insert(key);
    if (key == "view") outline.has_one_view = !takes_two_arguments(lua);
  } else if (key != "sight") {
    throw Mistake(key, key + ": expected a function");
  }
}

void expect(bool condition, const char* error_text) {
  if (!condition) throw BadValue(error_text);
}

void expect_consistent_world(const Outline& game) {
  const Declarations& fields = game.fields;
  if (!game.info.is_world()) {
    const bool has_function = game.has("character") || game.has("create") || game.has("enter") || game.has("show");
    const bool has_fields =
        !fields.character.parts.empty() || !fields.creation.parts.empty() || !fields.entity.parts.empty();
    return expect(!has_function && !has_fields, "entities and characters are for a world, which needs a sight");
  }
  expect(game.info.tick_rate > 0 && game.info.drop_in, "a world needs a tick_rate, and is always drop_in");
  expect(game.has("enter") && game.has("show"), "a world needs the functions enter and show");
  expect(!fields.entity.parts.empty(), "a world needs fields.entity");
  expect(fields.character.parts.empty() != game.has("character"),
         "fields.character and the function character go together");
  expect(fields.creation.parts.empty() || game.has("create"), "fields.creation needs the function create");
  expect(!game.has("bot"), "a world has no bots; to steer in a test, give test.lua a function steer");
}

void expect_consistent(const Outline& game) {
  expect_consistent_world(game);
  const bool has_ticks = game.info.tick_rate > 0;
  expect(game.has("setup") && game.has("view"), "a game needs the functions setup and view");
  expect(!game.fields.view.name.empty(), "a game needs fields, to declare its view and its commands");
  expect(game.fields.commands.parts.empty() != game.has("apply"), "fields.commands and the function apply go together");
  expect(has_ticks == game.has("tick"), "tick_rate and the function tick go together");
  expect(has_ticks || game.fields.control.parts.empty(), "fields.control needs a tick_rate");
  expect(game.fields.control.parts.empty() != game.has("steer"), "fields.control and the function steer go together");
  expect(!has_ticks || !game.has("awaits"), "a game has awaits or a tick_rate, not both");
  expect(game.has("awaits") || (game.info.turn_ms == 0 && !game.has("on_clock")),
         "a turn clock needs the function awaits");
  expect(!game.info.endless || game.info.drop_in, "endless needs drop_in");
  expect(game.has("seats") || game.info.teams <= game.info.seats, "there are more teams than seats");
  expect(!game.info.drop_in || game.info.min_seats <= 1,
         "a drop_in game starts with its first player; to wait for seats.min, use late_join in its place");
  expect(!game.has("bot") || has_ticks || game.has("awaits"), "a bot needs the function awaits, to know its turn");
}

}  // namespace

SeatRange seats_on_top(lua_State* lua, int most) {
  if (!lua_istable(lua, -1)) return {0, number_setting(lua, "seats", 1, most)};
  under("seats", [&] { known_keys(lua, "max min"); });
  lua_getfield(lua, -1, "max");
  const int max = number_setting(lua, "seats.max", 1, most);
  lua_getfield(lua, -2, "min");
  const int min = number_setting(lua, "seats.min", 1, max);
  lua_pop(lua, 2);
  return {min, max};
}

std::vector<std::string> known_keys(lua_State* lua, std::string_view known) {
  open_table(lua, -1);
  std::vector<std::string> words;
  boost::split(words, known, [](char letter) { return letter == ' '; });
  std::vector<std::string> names;
  for (const Key& key : sorted_keys(lua, -1)) {
    push_key(lua, key);
    const std::string& name = names.emplace_back(text_at(lua, -1));
    lua_pop(lua, 1);
    if (std::ranges::count(words, name) > 0) continue;
    throw Mistake(name, "the table has " + quote(name) + ", which is not one of: " + std::string(known) +
                            did_you_mean(name, words));
  }
  return names;
}

Outline read_outline(const Program& game) {
  Outline outline{.info = {.name = {}, .rules_version = sandbox_version}, .fields = {}, .functions = {}};
  game.inspect([&](lua_State* lua) {
    read_sight(lua, outline.info);
    for (const std::string& key : known_keys(lua, game_keys)) {
      lua_getfield(lua, 1, key.c_str());
      read_member(lua, key, outline);
      lua_pop(lua, 1);
    }
    expect_consistent(outline);
  });
  return outline;
}

}  // namespace parlor::script
