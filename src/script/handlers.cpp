#include "script/handlers.h"

#include "script/context.h"
#include "script/values.h"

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
  Data answer = fields_at(lua, answer_index, "result");
  if (!declared) return answer;
  try {
    return conform(*declared, answer.node(), {Side::script, Side::wire});
  } catch (const BadValue& error) {
    throw BadValue(std::string("result: ") + error.what());
  }
}

/// Calls the function with two arguments: the context, and the value that `push_argument` puts on the stack.
Data run_handler(const Program& program, const FunctionPath& path, Context& context, const Program::Job& push_argument,
                 const std::optional<Shape>& result) {
  Data answer;
  std::optional<Refusal> refusal;
  Capabilities capabilities{.random = &context.random(), .context = &context};
  program.run("a handler", Budget::handler, capabilities, [&](lua_State* lua) {
    for (const Index& index : path) {
      push_index(lua, index);
      lua_gettable(lua, -2);
    }
    push_context(lua, context);
    push_argument(lua);
    lua_call(lua, 2, 3);
    refusal = returned_refusal(lua);
    if (!refusal) answer = returned_answer(lua, result);
  });
  if (refusal) throw Refused(refusal->code, refusal->message);
  return answer;
}

}  // namespace

void push_index(lua_State* lua, const Index& index) {
  if (const auto* name = std::get_if<std::string>(&index)) {
    push_text(lua, *name);
  } else {
    lua_pushinteger(lua, std::get<lua_Integer>(index));
  }
}

Routes::CallHandler call_handler(const Program& program, const FunctionPath& path, const Shape& args,
                                 const std::optional<Shape>& result) {
  return [program, path, args, result](Context& context, Node given) {
    Data checked;
    try {
      checked = conform(args, given, {Side::wire, Side::script});
    } catch (const BadValue& error) {
      throw Refused("bad_argument", error.what());
    }
    return run_handler(program, path, context, [&](lua_State* lua) { push_value(lua, checked.node()); }, result);
  };
}

Routes::MessageHandler message_handler(const Program& program, const FunctionPath& path) {
  return [program, path](Context& context, const DialectMessage& message) {
    run_handler(program, path, context, [&](lua_State* lua) { push_message(lua, message); }, std::nullopt);
  };
}

}  // namespace parlor::script
