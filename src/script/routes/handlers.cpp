#include "script/routes/handlers.h"

#include "script/routes/context.h"
#include "script/routes/http.h"
#include "script/values/records.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

// A handler returns up to three values. These are their places on the stack.
constexpr int answer_index = -3;
constexpr int code_index = -2;
constexpr int message_index = -1;

/// A handler refuses by returning nil, a code and a message. Without a message, the code is used for both.
std::optional<Refusal> returned_refusal(lua_State* lua) {
  if (!lua_isnil(lua, answer_index) || lua_isnil(lua, code_index)) return std::nullopt;
  const std::string code(text_at(lua, code_index));
  if (lua_isnil(lua, message_index)) return Refusal{code, code};
  return Refusal{code, std::string(text_at(lua, message_index))};
}

Data returned_answer(lua_State* lua, const std::optional<Shape>& declared) {
  if (!lua_isnil(lua, answer_index) && !lua_istable(lua, answer_index)) {
    throw BadValue(R"(a handler answers with a table, or refuses with: return nil, "code", "message")");
  }
  return declared ? record_at(lua, answer_index, *declared, "result") : fields_at(lua, answer_index, "result");
}

/// Calls the function with two arguments: the context, and the value that `push_argument` puts on the stack. Unless it
/// refuses, `read_answer` then finds what it has returned.
void run_handler(const ScriptFunction& function, Context& context, const Job& push_argument,
                 const Job& read_answer = {}) {
  std::optional<Refusal> refusal;
  Capabilities capabilities{.random = &context.random(), .context = &context, .module = function.module};
  function.program.run("a handler", Budget::handler, capabilities, [&](lua_State* lua) {
    for (const Index& index : function.path) {
      push_index(lua, index);
      lua_gettable(lua, -2);
    }
    push_context(lua, context);
    push_argument(lua);
    lua_call(lua, 2, 3);
    refusal = returned_refusal(lua);
    if (!refusal && read_answer) read_answer(lua);
  });
  if (refusal) throw Refused(refusal->code, refusal->message);
}

Job pushing(Data value) {
  return [value = std::move(value)](lua_State* lua) { push_value(lua, value.node()); };
}

Data checked_arguments(const Shape& args, Node given) {
  try {
    return conform(args, given, {Side::script});
  } catch (const BadValue& error) {
    throw Refused("bad_argument", error.what());
  }
}

struct ScriptEntry {
  std::string room;
  Seat seat = 0;
  Data options;
  Data args;
};
PARLOR_FIELDS(ScriptEntry, room, seat, options, args)

struct ScriptExit {
  std::string room;
  Seat seat = 0;
  std::string reason;
  Data data;
};
PARLOR_FIELDS(ScriptExit, room, seat, reason, data)

/// A script counts seats from 1, and has false for a seat that nobody had.
void push_summary(lua_State* lua, MatchSummary summary) {
  for (Seat& seat : summary.result.winners) ++seat;
  for (Seat& seat : summary.quitters) ++seat;
  for (ReplacedPlayer& who : summary.replaced) ++who.seat;
  push_value(lua, encode(summary).node());
  lua_getfield(lua, -1, "players");
  for (std::size_t seat = 0; seat < summary.players.size(); ++seat) {
    if (!summary.players[seat].player.empty()) continue;
    lua_pushboolean(lua, 0);
    lua_rawseti(lua, -2, static_cast<lua_Integer>(seat) + 1);
  }
  lua_pop(lua, 1);
}

}  // namespace

void push_index(lua_State* lua, const Index& index) {
  if (const auto* name = std::get_if<std::string>(&index)) {
    push_text(lua, *name);
  } else {
    lua_pushinteger(lua, std::get<lua_Integer>(index));
  }
}

Routes::CallHandler call_handler(const ScriptFunction& function, const Shape& args,
                                 const std::optional<Shape>& result) {
  return [function, args, result](Context& context, Node given) {
    Data answer;
    run_handler(function, context, pushing(checked_arguments(args, given)),
                [&](lua_State* lua) { answer = returned_answer(lua, result); });
    return answer;
  };
}

Routes::MessageHandler message_handler(const ScriptFunction& function) {
  return [function](Context& context, const DialectMessage& message) {
    run_handler(
        function, context, [&](lua_State* lua) { push_message(lua, message); },
        [](lua_State* lua) { returned_answer(lua, std::nullopt); });
  };
}

Routes::EnterHook enter_hook(const ScriptFunction& function, const std::optional<Shape>& args) {
  const auto checked = [args](Node given) { return args ? checked_arguments(*args, given) : Data(given); };
  const auto handler = [function, checked](Context& context, const SeatEntry<Data>& entry) {
    Data data;
    const ScriptEntry given{entry.room, entry.seat + 1, entry.options, checked(entry.args.node())};
    run_handler(function, context, pushing(encode(given)), [&](lua_State* lua) {
      // A refusal that is spelled as `false`, or without its nil, must not let the player in.
      const bool is_false = lua_isboolean(lua, answer_index) && !lua_toboolean(lua, answer_index);
      if (is_false || (lua_type(lua, answer_index) == LUA_TSTRING && !lua_isnil(lua, code_index)))
        throw BadValue(R"(on_enter refuses with: return nil, "code", "message")");
      data = value_or_null_at(lua, answer_index, "data");
    });
    return data;
  };
  return {function.module, handler, checked, args ? client_type(*args) : Type()};
}

Routes::ExitHandler exit_handler(const ScriptFunction& function) {
  return [function](Context& context, const SeatExit<Data>& exit) {
    run_handler(function, context, pushing(encode(ScriptExit{exit.room, exit.seat + 1, exit.reason, exit.data})));
  };
}

Routes::ResultHandler result_handler(const ScriptFunction& function) {
  return [function](Context& context, const MatchSummary& summary) {
    run_handler(function, context, [&](lua_State* lua) { push_summary(lua, summary); });
  };
}

Routes::ReplyHandler reply_handler(const ScriptFunction& function) {
  return [function](Context& context, const HttpReply& reply) {
    run_handler(function, context, [&](lua_State* lua) { push_reply(lua, reply); });
  };
}

Routes::JobHandler job_handler(const ScriptFunction& function) {
  return [function](Context& context) { run_handler(function, context, lua_pushnil); };
}

}  // namespace parlor::script
