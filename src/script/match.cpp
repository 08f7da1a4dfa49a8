#include "script/match.h"

#include "script/values.h"

namespace parlor::script {
namespace {

const char* name_of(SeatChange change) {
  switch (change) {
    case SeatChange::joined: return "joined";
    case SeatChange::dropped: return "dropped";
    case SeatChange::returned: return "returned";
    case SeatChange::left: break;
  }
  return "left";
}

/// Reads the two values on top of the stack.
Verdict verdict_of(lua_State* lua) {
  if (lua_isnil(lua, -2)) return {};
  if (lua_type(lua, -2) != LUA_TSTRING || text_at(lua, -2).empty() || (!lua_isnil(lua, -1) && !lua_isstring(lua, -1))) {
    throw BadValue("check returns nothing to allow a command, or a code and a message to refuse it");
  }
  return Refusal{std::string(text_at(lua, -2)), std::string(text_at(lua, lua_isnil(lua, -1) ? -2 : -1))};
}

}  // namespace

Data changed_state(const Program& program, const char* function, Capabilities& capabilities, const Data& state,
                   const Program::Job& push_arguments) {
  Data changed;
  program.run(function, Budget::rule, capabilities, [&](lua_State* lua) {
    push_value(lua, state.node());
    const int copy = lua_gettop(lua);
    lua_getfield(lua, 1, function);
    lua_pushvalue(lua, copy);
    push_arguments(lua);
    lua_call(lua, lua_gettop(lua) - copy - 1, 0);
    changed = state_at(lua, copy);
  });
  return changed;
}

LuaMatch::LuaMatch(const Program& program, const Outline& outline, Node options, Step& step)
    : program_(program), outline_(outline) {
  saved_.seats = step.seats();
  Capabilities capabilities = capabilities_of(step);
  program_.call("setup", Budget::rule, capabilities, [&](lua_State* lua) {
    push_value(lua, conform(outline_.fields.options, options, options_to_script).node());
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1)) throw BadValue("setup has to return the state, a table");
    saved_.state = state_at(lua, -1);
  });
}

LuaMatch::LuaMatch(const Program& program, const Outline& outline, Node saved)
    : program_(program), outline_(outline), saved_(decode<Saved>(saved)) {}

LuaMatch::Command LuaMatch::read_command(Node command) const {
  const std::optional<Node> tag = command.find("do");
  const Shape* record = nullptr;
  try {
    record = &outline_.fields.commands.choose(tag && tag->kind() == Kind::text ? tag->text() : "");
  } catch (const BadValue& error) {
    throw BadValue(std::string("do: ") + error.what());
  }
  return {record->key, conform(*record, command, {Side::wire, Side::script, saved_.seats})};
}

Verdict LuaMatch::check(Seat seat, Node command, const Seating& seating) const {
  Command given;
  try {
    given = read_command(command);
  } catch (const BadValue& error) {
    return Refusal{"bad_argument", error.what()};
  }
  Verdict verdict;
  if (!outline_.has("check")) return verdict;
  Capabilities reading{.seating = &seating};
  program_.call("check", Budget::rule, reading, [&](lua_State* lua) {
    push_value(lua, saved_.state.node());
    push_seat(lua, seat);
    push_text(lua, given.name);
    push_value(lua, given.args.node());
    lua_call(lua, 4, 2);
    verdict = verdict_of(lua);
  });
  return verdict;
}

void LuaMatch::apply(Seat seat, Node command, Step& step) {
  const Command given = read_command(command);
  change("apply", step, [&](lua_State* lua) {
    push_seat(lua, seat);
    push_text(lua, given.name);
    push_value(lua, given.args.node());
  });
}

void LuaMatch::on_timer(TimerId id, Step& step) {
  const std::string name = std::exchange(saved_.timers.at(id), {});
  change("on_timer", step, [&](lua_State* lua) { push_text(lua, name); });
}

void LuaMatch::on_seat(Seat seat, SeatChange seat_change, Step& step) {
  change("on_seat", step, [&](lua_State* lua) {
    push_seat(lua, seat);
    lua_pushstring(lua, name_of(seat_change));
  });
}

Data LuaMatch::view(Viewer viewer, const Seating& seating) const {
  Data view;
  Capabilities reading{.seating = &seating};
  program_.call("view", Budget::rule, reading, [&](lua_State* lua) {
    push_value(lua, saved_.state.node());
    push_seat(lua, viewer);
    lua_call(lua, 2, 1);
    view = record_at(lua, -1, outline_.fields.view, saved_.seats, "view");
  });
  return view;
}

bool LuaMatch::awaits(Seat seat, const Seating& seating) const {
  if (!outline_.has("awaits")) return false;
  if (!awaited_.empty()) return awaited_.at(seat);
  std::vector<bool> awaited;
  Capabilities reading{.seating = &seating};
  program_.call("awaits", Budget::rule, reading, [&](lua_State* lua) {
    push_value(lua, saved_.state.node());
    for (Seat each = 0; each < saved_.seats; ++each) {
      lua_pushvalue(lua, -2);
      lua_pushvalue(lua, -2);
      push_seat(lua, each);
      lua_call(lua, 2, 1);
      awaited.push_back(lua_toboolean(lua, -1));
      lua_pop(lua, 1);
    }
  });
  awaited_ = std::move(awaited);
  return awaited_.at(seat);
}

bool LuaMatch::on_clock(Seat seat, Step& step) {
  change("on_clock", step, [&](lua_State* lua) { push_seat(lua, seat); });
  return outline_.has("on_clock");
}

void LuaMatch::steer(Seat seat, Node control, Step&) {
  if (!outline_.has("steer")) return;
  controls_.emplace_back(seat, conform(outline_.fields.control, control, {Side::wire, Side::script}));
}

void LuaMatch::tick(Step& step) {
  constexpr int game = 1;
  constexpr int state = 2;
  const auto controls = std::exchange(controls_, {});
  Capabilities capabilities = capabilities_of(step);
  Data changed;
  Viewer steering;
  const auto run_all = [&](lua_State* lua) {
    push_value(lua, saved_.state.node());
    for (const auto& [seat, control] : controls) {
      if (capabilities.has_finished) break;
      steering = seat;
      lua_getfield(lua, game, "steer");
      lua_pushvalue(lua, state);
      push_seat(lua, seat);
      push_value(lua, control.node());
      lua_call(lua, 3, 0);
    }
    steering.reset();
    if (!capabilities.has_finished) {
      lua_getfield(lua, game, "tick");
      lua_pushvalue(lua, state);
      lua_call(lua, 1, 0);
    }
    changed = state_at(lua, state);
  };
  try {
    program_.run("steer or tick", Budget::rule, capabilities, run_all);
  } catch (const ScriptError& error) {
    if (steering) throw SteerFailed(*steering, error);
    throw;
  }
  keep(std::move(changed));
}

void LuaMatch::on_resume(Step& step) {
  change("on_resume", step, [](lua_State*) {});
}

Capabilities LuaMatch::capabilities_of(Step& step) {
  return {.random = &step.random(), .step = &step, .events = &outline_.fields.events, .timers = &saved_.timers};
}

void LuaMatch::change(const char* function, Step& step, const Program::Job& push_arguments) {
  awaited_.clear();  // Whom the game awaits may also follow from who is seated.
  if (!outline_.has(function)) return;
  Capabilities capabilities = capabilities_of(step);
  keep(changed_state(program_, function, capabilities, saved_.state, push_arguments));
}

void LuaMatch::keep(Data state) {
  saved_.state = std::move(state);
  awaited_.clear();
}

}  // namespace parlor::script
