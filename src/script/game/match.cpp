#include "script/game/match.h"

#include "script/game/scene.h"
#include "script/state/saving.h"
#include "script/values/records.h"
#include "script/values/values.h"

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

LuaMatch::Saved set_up(const Program& program, const Outline& outline, Node options, Step& step) {
  LuaMatch::Saved saved{step.seats(), {}, {}};
  Capabilities capabilities{
      .random = &step.random(), .step = &step, .events = &outline.fields.events, .timers = &saved.timers};
  program.call("setup", Budget::rule, capabilities, [&](lua_State* lua) {
    push_value(lua, conform(outline.fields.options, options, stored_to_script).node());
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1)) throw BadValue("setup has to return the state, a table");
    saved.state = save_state(lua, -1);
  });
  return saved;
}

}  // namespace

void call_with_state(lua_State* lua, const char* function, int results, const Job& push_arguments) {
  lua_getfield(lua, 1, function);
  const int called = lua_gettop(lua);
  lua_pushvalue(lua, MatchState::index);
  if (push_arguments) push_arguments(lua);
  lua_call(lua, lua_gettop(lua) - called, results);
}

LuaMatch::LuaMatch(const Program& program, const Outline& outline, Node options, Step& step)
    : LuaMatch(program, outline, set_up(program, outline, options, step)) {}

LuaMatch::LuaMatch(const Program& program, const Outline& outline, Node saved)
    : LuaMatch(program, outline, decode<Saved>(saved)) {}

LuaMatch::LuaMatch(const Program& program, const Outline& outline, Saved saved)
    : outline_(outline),
      seats_(saved.seats),
      timers_(std::move(saved.timers)),
      state_(program, std::move(saved.state), outline.info.tick_rate > 0) {}

LuaMatch::Command LuaMatch::read_command(Node command) const {
  const std::optional<Node> tag = command.find("do");
  const Shape* record = nullptr;
  try {
    record = &outline_.fields.commands.choose(tag && tag->kind() == Kind::text ? tag->text() : "");
  } catch (const BadValue& error) {
    throw BadValue(std::string("do: ") + error.what());
  }
  return {record->key, conform(*record, command, {Side::script, seats_})};
}

void LuaMatch::push_command(lua_State* lua, Seat seat, const Command& command) {
  push_seat(lua, seat);
  push_text(lua, command.name);
  push_value(lua, command.args.node());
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
  state_.read("check", reading, [&](lua_State* lua) {
    call_with_state(lua, "check", 2, [&](lua_State*) { push_command(lua, seat, given); });
    verdict = verdict_of(lua);
  });
  return verdict;
}

void LuaMatch::apply(Seat seat, Node command, Step& step) {
  const Command given = read_command(command);
  change("apply", step, [&](lua_State* lua) { push_command(lua, seat, given); });
}

void LuaMatch::on_timer(TimerId id, Step& step) {
  const std::string name = std::exchange(timers_.at(id), {});
  change("on_timer", step, [&](lua_State* lua) { push_text(lua, name); });
}

void LuaMatch::on_seat(Seat seat, SeatChange seat_change, Step& step) {
  change("on_seat", step, [&](lua_State* lua) {
    push_seat(lua, seat);
    lua_pushstring(lua, name_of(seat_change));
  });
}

Data LuaMatch::view(Viewer viewer, const Seating& seating) const {
  if (common_view_) return *common_view_;
  Data view;
  Capabilities reading{.seating = &seating};
  state_.read("view", reading, [&](lua_State* lua) {
    call_with_state(lua, "view", 1, [&](lua_State*) { push_seat(lua, viewer); });
    view = record_at(lua, -1, outline_.fields.view, "view", {seats_});
  });
  // The journal asks for it too. Who is seated may change without a call to the game.
  if (outline_.has_one_view && outline_.info.tick_rate > 0 && !reading.has_read_seating)
    common_view_ = std::make_unique<const Data>(view);
  return view;
}

void LuaMatch::views(std::span<const Viewer> viewers, const Seating& seating, const ViewSink& sink) const {
  if (!outline_.has_one_view || viewers.empty()) return Match::views(viewers, seating, sink);
  const Data common = view(std::nullopt, seating);
  for (std::size_t done = 0; done < viewers.size(); ++done) sink(common.node(), done > 0);
}

bool LuaMatch::awaits(Seat seat, const Seating& seating) const {
  if (!outline_.has("awaits")) return false;
  if (!awaited_.empty()) return awaited_.at(seat);
  std::vector<bool> awaited;
  Capabilities reading{.seating = &seating};
  state_.read("awaits", reading, [&](lua_State* lua) {
    for (Seat each = 0; each < seats_; ++each) {
      call_with_state(lua, "awaits", 1, [&](lua_State*) { push_seat(lua, each); });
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
  controls_.emplace_back(seat, conform(outline_.fields.control, control, {Side::script}));
}

void LuaMatch::tick(Step& step) {
  forget_answers();
  const auto controls = std::exchange(controls_, {});
  Capabilities capabilities = capabilities_of(step);
  Viewer steering;
  const auto run_all = [&](lua_State* lua) {
    for (const auto& control : controls) {
      if (capabilities.has_finished) break;
      steering = control.first;
      call_with_state(lua, "steer", 0, [&](lua_State*) {
        push_seat(lua, control.first);
        push_value(lua, control.second.node());
      });
      MatchState::check_writes(lua);
    }
    steering.reset();
    if (!capabilities.has_finished) call_with_state(lua, "tick", 0);
  };
  try {
    state_.change("steer or tick", capabilities, run_all);
  } catch (const ScriptError& error) {
    if (steering) throw SteerFailed(*steering, error);
    throw;
  }
}

void LuaMatch::on_resume(Step& step) { change("on_resume", step); }

void LuaMatch::enter(Seat seat, const std::string& name, Node character, Step& step) {
  change("enter", step, [&](lua_State* lua) {
    push_seat(lua, seat);
    push_text(lua, name);
    push_value(lua, conform(outline_.fields.character, character, stored_to_script).node());
  });
}

Data LuaMatch::character(Seat seat) const {
  if (!outline_.has("character")) return blank(outline_.fields.character);
  Data character;
  Capabilities nothing;
  state_.read("character", nothing, [&](lua_State* lua) {
    call_with_state(lua, "character", 1, [&](lua_State*) { push_seat(lua, seat); });
    character = record_at(lua, -1, outline_.fields.character, "character", {seats_});
  });
  return character;
}

void LuaMatch::show(UntypedScene& scene) const {
  ScriptScene script_scene{scene, outline_.fields.entity, seats_};
  Capabilities nothing;
  state_.read("show", nothing, [&](lua_State* lua) {
    call_with_state(lua, "show", 0, [&](lua_State*) { push_scene(lua, script_scene); });
  });
}

Capabilities LuaMatch::capabilities_of(Step& step) {
  return {.random = &step.random(), .step = &step, .events = &outline_.fields.events, .timers = &timers_};
}

void LuaMatch::change(const char* function, Step& step, const Job& push_arguments) {
  forget_answers();  // Whom the game awaits may also follow from who is seated.
  if (!outline_.has(function)) return;
  Capabilities capabilities = capabilities_of(step);
  state_.change(function, capabilities, [&](lua_State* lua) { call_with_state(lua, function, 0, push_arguments); });
}

void LuaMatch::forget_answers() {
  awaited_.clear();
  common_view_.reset();
}

}  // namespace parlor::script
