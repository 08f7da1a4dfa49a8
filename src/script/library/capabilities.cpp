#include "script/library/capabilities.h"

#include <algorithm>
#include <bit>

#include "base/spelling.h"
#include "base/text.h"
#include "script/library/lists.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/meter.h"
#include "script/values/records.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

constexpr double instructions_per_draw = 20;

Capabilities& capabilities_with_step(lua_State* lua) {
  if (capabilities_of(lua).step) return capabilities_of(lua);
  throw std::runtime_error("room is only for setup, apply, steer, tick and on_...");
}

Step& step_of(lua_State* lua) { return *capabilities_with_step(lua).step; }

const Seating& seating_of(lua_State* lua) {
  const Seating* seating = capabilities_of(lua).seating;
  return seating ? *seating : step_of(lua);
}

Random& random_for(lua_State* lua, double draws) {
  if (!capabilities_of(lua).random)
    throw std::runtime_error("random numbers are only for setup, apply, steer, tick, on_..., bot and handlers");
  Meter::of(lua).charge(lua, draws * instructions_per_draw);
  return *capabilities_of(lua).random;
}

int return_integer(lua_State* lua, lua_Integer number) {
  lua_pushinteger(lua, number);
  return 1;
}

Seat seat_at(lua_State* lua, int index) {
  const lua_Integer seat = luaL_checkinteger(lua, index);
  luaL_argcheck(lua, seat >= 1 && seat <= seating_of(lua).seats(), index, "no such seat; they count from 1");
  return static_cast<Seat>(seat - 1);
}

/// Returns a number from 0 to `span`, each as likely as any other.
lua_Unsigned draw_up_to(Random& random, lua_Unsigned span) {
  if (std::cmp_less(span, std::numeric_limits<int>::max())) return random.below(static_cast<int>(span) + 1);
  while (true) {
    const lua_Unsigned draw = random.next() >> std::countl_zero(span);
    if (draw <= span) return draw;
  }
}

template <bool is_of_format_5>
int math_random(lua_State* lua) {
  Random& random = random_for(lua, 1);
  if (lua_gettop(lua) == 0) {
    lua_pushnumber(lua, static_cast<double>(random.next() >> 11) * 0x1p-53);
    return 1;
  }
  const int last = std::min(lua_gettop(lua), 2);
  const lua_Integer low = last == 2 ? luaL_checkinteger(lua, 1) : 1;
  const lua_Integer high = luaL_checkinteger(lua, last);
  if (last == 1 && high == 0 && !is_of_format_5) return return_integer(lua, static_cast<lua_Integer>(random.next()));
  luaL_argcheck(lua, low <= high, last, "interval is empty");
  const lua_Unsigned span = static_cast<lua_Unsigned>(high) - static_cast<lua_Unsigned>(low);
  const bool is_wide = std::cmp_greater_equal(span, std::numeric_limits<int>::max());
  luaL_argcheck(lua, !is_wide || !is_of_format_5, last, "interval is too large");
  return return_integer(lua, static_cast<lua_Integer>(static_cast<lua_Unsigned>(low) + draw_up_to(random, span)));
}

int table_shuffle(lua_State* lua) {
  luaL_checktype(lua, 1, LUA_TTABLE);
  const lua_Integer size = luaL_len(lua, 1);
  Random& random = random_for(lua, static_cast<double>(size));
  charge_for_items(lua, 1, static_cast<double>(size));
  for (int last = static_cast<int>(std::max<lua_Integer>(size, 0)); last > 1; --last) {
    const int other = 1 + random.below(last);
    lua_geti(lua, 1, last);
    lua_geti(lua, 1, other);
    lua_seti(lua, 1, last);
    lua_seti(lua, 1, other);
  }
  return 0;
}

int room_seats(lua_State* lua) { return return_integer(lua, seating_of(lua).seats()); }
int room_first_seat(lua_State* lua) { return return_integer(lua, step_of(lua).first_seat() + 1); }
int room_now(lua_State* lua) { return return_integer(lua, step_of(lua).now()); }
int room_tick(lua_State* lua) { return return_integer(lua, step_of(lua).tick()); }
int room_unrate(lua_State* lua) {
  step_of(lua).unrate();
  return 0;
}

int room_lag(lua_State* lua) {
  const Seat seat = seat_at(lua, 1);
  return return_integer(lua, step_of(lua).tick() > 0 ? step_of(lua).lag(seat) : 0);
}

int room_restart_clock(lua_State* lua) {
  const Seat seat = seat_at(lua, 1);
  step_of(lua).restart_clock(seat);
  return 0;
}

int room_player(lua_State* lua) {
  constexpr double instructions_per_player = 100;
  const std::optional<SeatedPlayer> player = seating_of(lua).player(seat_at(lua, 1));
  capabilities_of(lua).has_read_seating = true;
  const Data encoded = encode(player);
  Meter::of(lua).charge(lua, instructions_per_player + static_cast<double>(encoded.size()));
  push_value(lua, encoded.node());
  return 1;
}

int room_set_data(lua_State* lua) {
  const Seat seat = seat_at(lua, 1);
  Data data = value_or_null_at(lua, 2, "data");
  Meter::of(lua).charge(lua, static_cast<double>(data.size()));
  step_of(lua).set_encoded_data(seat, std::move(data));
  return 0;
}

int room_set_property(lua_State* lua) {
  constexpr double instructions_per_property = 2000;
  const std::string_view name = text_at(lua, 1);
  Meter::of(lua).charge(lua, instructions_per_property);
  step_of(lua).set_encoded_property(name, value_or_null_at(lua, 2, name));
  return 0;
}

std::string_view timer_name(lua_State* lua) {
  constexpr std::size_t max_name_bytes = 64;
  luaL_checktype(lua, 1, LUA_TSTRING);
  const std::string_view name = text_at(lua, 1);
  luaL_argcheck(lua, !name.empty() && name.size() <= max_name_bytes, 1, "a timer's name is 1 to 64 bytes");
  return name;
}

int room_set_timer(lua_State* lua) {
  constexpr Millis max_delay = 366 * 86'400'000LL;
  std::vector<std::string>& timers = *capabilities_with_step(lua).timers;
  const std::string_view name = timer_name(lua);
  const Millis delay = luaL_checkinteger(lua, 2);
  luaL_argcheck(lua, delay <= max_delay, 2, "a delay is at most a year");
  auto slot = std::ranges::find(timers, name);
  if (slot == timers.end()) slot = std::ranges::find(timers, std::string_view());
  const auto id = static_cast<TimerId>(slot - timers.begin());
  step_of(lua).set_timer(id, delay);
  if (slot == timers.end()) {
    timers.emplace_back(name);
  } else {
    *slot = name;
  }
  return 0;
}

int room_cancel_timer(lua_State* lua) {
  std::vector<std::string>& timers = *capabilities_with_step(lua).timers;
  const auto slot = std::ranges::find(timers, timer_name(lua));
  if (slot == timers.end()) return 0;
  step_of(lua).cancel_timer(static_cast<TimerId>(slot - timers.begin()));
  slot->clear();
  return 0;
}

/// A table by seat has holes where seats are empty. This puts a list in its place, with 0 in those holes, into the
/// table on top of the stack.
void fill_empty_seats(lua_State* lua, const char* field, int seats) {
  if (lua_getfield(lua, -1, field) != LUA_TTABLE) return lua_pop(lua, 1);
  open_table(lua, -1);
  lua_Integer last = 0;
  for (lua_pushnil(lua); lua_next(lua, -2) != 0; lua_pop(lua, 1)) {
    const lua_Integer seat = lua_isinteger(lua, -2) ? lua_tointeger(lua, -2) : 0;
    if (seat < 1 || seat > seats) throw BadValue(std::string("result: ") + field + " go by seat, which count from 1");
    last = std::max(last, seat);
  }
  lua_createtable(lua, static_cast<int>(last), 0);
  for (lua_Integer seat = 1; seat <= last; ++seat) {
    lua_rawgeti(lua, -2, seat);
    if (!lua_toboolean(lua, -1)) {
      lua_pop(lua, 1);
      lua_pushinteger(lua, 0);
    }
    lua_rawseti(lua, -2, seat);
  }
  lua_setfield(lua, -3, field);
  lua_pop(lua, 1);
}

/// Replaces the table at the bottom of the stack by a copy, and leaves that on top.
void copy_first_table(lua_State* lua) {
  lua_settop(lua, 1);
  open_table(lua, 1);
  lua_newtable(lua);
  for (lua_pushnil(lua); lua_next(lua, 1) != 0;) {
    lua_pushvalue(lua, -2);
    lua_insert(lua, -2);
    lua_rawset(lua, 2);
  }
  lua_replace(lua, 1);
}

int room_finish(lua_State* lua) {
  using Form = Shape::Form;
  using Limits = std::numeric_limits<std::int64_t>;
  // Scores, and their totals, must fit the numbers of JavaScript.
  constexpr std::int64_t max_score = Limits::max() >> 10;
  static const Data none = encode(std::vector<int>());
  static const Shape result{
      .parts = {{.form = Form::optional,
                 .key = "ranks",
                 .parts = {{.form = Form::list, .parts = {{.form = Form::integer, .min = 0, .max = max_seats}}}}},
                {.form = Form::text, .key = "reason", .fallback = encode("")},
                {.form = Form::list,
                 .key = "scores",
                 .parts = {{.form = Form::integer, .min = -max_score, .max = max_score}},
                 .fallback = none},
                {.form = Form::list, .key = "winners", .parts = {{Form::seat}}, .fallback = none}}};
  Capabilities& capabilities = capabilities_with_step(lua);
  if (lua_istable(lua, 1)) {
    copy_first_table(lua);
    for (const char* field : {"ranks", "scores"}) fill_empty_seats(lua, field, capabilities.step->seats());
  }
  capabilities.step->finish(decode<Result>(record_at(lua, 1, result, "result", {capabilities.step->seats()}).node()));
  capabilities.has_finished = true;
  return 0;
}

/// The arguments are the event's name, at `index`, and its fields.
int emit_event(lua_State* lua, Audience audience, int index) {
  constexpr double instructions_per_event = 2000;
  const Capabilities& capabilities = capabilities_with_step(lua);
  const std::string_view name = text_at(lua, index);
  const Shape* event = capabilities.events->part(name);
  if (!event)
    throw BadValue(quote(name) + " is not an event in fields.events" + did_you_mean(name, capabilities.events->keys()));
  Data data = record_at(lua, index + 1, *event, name, {capabilities.step->seats()});
  // Events are charged by size, because they are kept outside Lua's memory.
  Meter::of(lua).charge(lua, instructions_per_event + static_cast<double>(data.size()));
  capabilities.step->emit_data(audience, name, std::move(data));
  return 0;
}

int room_emit(lua_State* lua) { return emit_event(lua, Audience::all(), 1); }
int room_emit_to(lua_State* lua) { return emit_event(lua, Audience::only(seat_at(lua, 1)), 2); }
int room_emit_except(lua_State* lua) { return emit_event(lua, Audience::all_but(seat_at(lua, 1)), 2); }

int turn_out_of_time(lua_State* lua) {
  lua_pushboolean(lua, Meter::of(lua).is_half_spent() || capabilities_of(lua).turn->out_of_time());
  return 1;
}

void add_to_library(lua_State* lua, const char* library, const char* name, lua_CFunction function) {
  lua_getfield(lua, -1, library);
  lua_pushcfunction(lua, function);
  lua_setfield(lua, -2, name);
  lua_pop(lua, 1);
}

}  // namespace

void add_capabilities(lua_State* lua, bool is_of_format_5) {
  static constexpr luaL_Reg room[]{{"cancel_timer", guarded<room_cancel_timer>},
                                   {"emit", guarded<room_emit>},
                                   {"emit_except", guarded<room_emit_except>},
                                   {"emit_to", guarded<room_emit_to>},
                                   {"finish", guarded<room_finish>},
                                   {"first_seat", guarded<room_first_seat>},
                                   {"lag", guarded<room_lag>},
                                   {"now", guarded<room_now>},
                                   {"player", guarded<room_player>},
                                   {"restart_clock", guarded<room_restart_clock>},
                                   {"seats", guarded<room_seats>},
                                   {"set_data", guarded<room_set_data>},
                                   {"set_property", guarded<room_set_property>},
                                   {"set_timer", guarded<room_set_timer>},
                                   {"tick", guarded<room_tick>},
                                   {"unrate", guarded<room_unrate>},
                                   {}};
  lua_newtable(lua);
  luaL_setfuncs(lua, room, 0);
  lua_setfield(lua, -2, "room");
  add_to_library(lua, "math", "random", is_of_format_5 ? guarded<math_random<true>> : guarded<math_random<false>>);
  add_to_library(lua, "table", "shuffle", guarded<table_shuffle>);
}

void set_capabilities(lua_State* lua, Capabilities& capabilities) {
  *static_cast<Capabilities**>(lua_getextraspace(lua)) = &capabilities;
}

void push_seat(lua_State* lua, Viewer seat) {
  if (seat) {
    lua_pushinteger(lua, *seat + 1);
  } else {
    lua_pushnil(lua);
  }
}

void push_bot_turn(lua_State* lua, const BotTurn& turn) {
  lua_createtable(lua, 0, 3);
  push_seat(lua, turn.seat);
  lua_setfield(lua, -2, "seat");
  lua_pushinteger(lua, turn.level);
  lua_setfield(lua, -2, "level");
  lua_pushcfunction(lua, turn_out_of_time);
  lua_setfield(lua, -2, "out_of_time");
}

}  // namespace parlor::script
