// routes.lua, as the handlers that a server takes.
#include "base/spelling.h"
#include "script/constants.h"
#include "script/context.h"
#include "script/games.h"
#include "script/mistake.h"
#include "script/order.h"
#include "script/outline.h"
#include "script/values.h"

namespace parlor::script {
namespace {

using Index = std::variant<lua_Integer, std::string>;
using Path = std::vector<Index>;  // from the file's table to a function

void push_index(lua_State* lua, const Index& index) {
  std::holds_alternative<std::string>(index) ? push_text(lua, std::get<std::string>(index))
                                             : lua_pushinteger(lua, std::get<lua_Integer>(index));
}

/// Calls `visit` with each key of the table on top, and that key's value on top.
void for_each_entry(lua_State* lua, const std::string& what, const std::function<void(const Index&)>& visit) {
  if (lua_isnil(lua, -1)) return;
  if (!lua_istable(lua, -1)) throw Mistake(what, what + ": expected a table");
  open_constant(lua, -1);
  const int table = lua_gettop(lua);
  for (const Key& key : sorted_keys(lua, table)) {
    push_key(lua, key);
    const Index index = lua_isinteger(lua, -1) ? Index(lua_tointeger(lua, -1)) : std::string(text_at(lua, -1));
    lua_gettable(lua, table);
    visit(index);
    lua_settop(lua, table);
  }
}

/// Calls the function with the context and what `push_argument` adds. It refuses by returning nil, a code and a
/// message.
Data run_handler(const Program& program, const Path& path, Context& context, const Program::Job& push_argument) {
  Data result = encode(std::monostate());
  std::optional<Refusal> refusal;
  Reach reach{.random = &context.random(), .context = &context};
  program.run("a handler", Budget::handler, reach, [&](lua_State* lua) {
    for (const Index& index : path) push_index(lua, index), lua_gettable(lua, -2);
    push_context(lua, context);
    push_argument(lua);
    lua_call(lua, 2, 3);
    if (lua_isnil(lua, -3) && !lua_isnil(lua, -2)) {
      refusal = {std::string(text_at(lua, -2)), std::string(text_at(lua, lua_isnil(lua, -1) ? -2 : -1))};
    } else if (!lua_isnil(lua, -3)) {
      if (!lua_istable(lua, -3))
        throw BadValue(R"(a handler answers with a table, or refuses with: return nil, "code", "message")");
      result = fields_at(lua, -3, "result");
    }
  });
  if (refusal) throw Refused(refusal->code, refusal->message);
  return result;
}

class RoutesReader {
 public:
  RoutesReader(std::string module, const Program& program) : module_(std::move(module)), program_(program) {}

  Routes read(lua_State* lua) {
    known_keys(lua, "calls messages tables types");
    lua_getfield(lua, 1, "types");
    if (!lua_isnil(lua, -1)) types_ = value_at(lua, -1, "types");
    lua_getfield(lua, 1, "tables");
    for_each_entry(lua, "tables", [&](const Index&) {
      if (lua_type(lua, -1) != LUA_TSTRING) throw Mistake("tables", "tables: expected a list of SQL statements");
      routes_.add_table(std::string(text_at(lua, -1)));
    });
    lua_getfield(lua, 1, "calls");
    for_each_entry(lua, "calls", [&](const Index& action) { read_call(lua, name_in(action, "calls")); });
    lua_getfield(lua, 1, "messages");
    for_each_entry(lua, "messages", [&](const Index& key) {
      const std::string dialect = name_in(key, "messages");
      for_each_entry(lua, "messages." + dialect, [&](const Index& code) { read_message(lua, dialect, code); });
    });
    return std::move(routes_);
  }

 private:
  static std::string name_in(const Index& key, const std::string& table) {
    if (!std::holds_alternative<std::string>(key)) throw Mistake(table, table + ": expected names for keys");
    return std::get<std::string>(key);
  }

  void read_call(lua_State* lua, const std::string& action) {
    const std::string where = "calls." + action;
    if (!lua_istable(lua, -1)) throw Mistake(where, where + ": expected a table with args and run");
    under(where, [&] { known_keys(lua, "args run"); });
    if (lua_getfield(lua, -1, "run") != LUA_TFUNCTION) throw Mistake(where, where + ".run: expected a function");
    const Data declared = lua_getfield(lua, -2, "args") == LUA_TNIL ? Data() : value_at(lua, -1, where + ".args");
    routes_.calls.emplace_back(
        module_ + "." + action,
        [program = program_, path = Path{"calls", action, "run"},
         shape = read_arguments(where + ".args", declared.node(), types_.node())](Context& context, Node given) {
          Data args;
          try {
            args = conform(shape, given, {Side::wire, Side::script});
          } catch (const BadValue& error) {
            throw Refused("bad_argument", error.what());
          }
          return run_handler(program, path, context, [&](lua_State* thread) { push_value(thread, args.node()); });
        });
  }

  void read_message(lua_State* lua, const std::string& dialect, const Index& key) {
    if (key == Index("framing_alone")) {
      if (lua_toboolean(lua, -1)) routes_.use_framing_alone(dialect);
      return;
    }
    const auto* word = std::get_if<std::string>(&key);
    const std::string where = "messages." + dialect + "." + (word ? *word : std::to_string(std::get<lua_Integer>(key)));
    if (word && *word != "other" && word->find('.') == std::string::npos) {
      throw Mistake(
          where, where + ": expected a code, other or framing_alone" + did_you_mean(*word, {"other", "framing_alone"}));
    }
    if (!lua_isfunction(lua, -1)) throw Mistake(where, where + ": expected a function");
    const auto handler = [program = program_, path = Path{"messages", dialect, key}](Context& context,
                                                                                     const DialectMessage& message) {
      run_handler(program, path, context, [&](lua_State* thread) { push_message(thread, message); });
    };
    if (key == Index("other")) return routes_.on_other_messages(dialect, handler);
    push_index(lua, key);
    routes_.on_message(dialect, code_at(lua, -1), handler);
  }

  std::string module_;
  const Program& program_;
  Data types_;
  Routes routes_;
};

}  // namespace

Routes lua_routes(std::string module, Files files) {
  try {
    const Program program(std::move(files), "routes.lua");
    Routes routes;
    program.inspect([&](lua_State* lua) { routes = RoutesReader(std::move(module), program).read(lua); });
    return routes;
  } catch (const ScriptError& error) {
    throw BadValue(error.what());
  }
}

}  // namespace parlor::script
