// Reads the table that routes.lua returns, and lists its handlers for the server.
#include "base/spelling.h"
#include "script/constants.h"
#include "script/context.h"
#include "script/declarations.h"
#include "script/games.h"
#include "script/handlers.h"
#include "script/mistake.h"
#include "script/order.h"
#include "script/outline.h"
#include "script/values.h"

namespace parlor::script {
namespace {

Index index_on_top(lua_State* lua) {
  if (lua_isinteger(lua, -1)) return lua_tointeger(lua, -1);
  return std::string(text_at(lua, -1));
}

/// Calls `visit` with each key of the table on top of the stack. During that call, the key's value is on top.
void for_each_entry(lua_State* lua, const std::string& what, const std::function<void(const Index&)>& visit) {
  if (lua_isnil(lua, -1)) return;
  if (!lua_istable(lua, -1)) throw Mistake(what, what + ": expected a table");
  open_constant(lua, -1);
  const int table = lua_gettop(lua);
  for (const Key& key : sorted_keys(lua, table)) {
    push_key(lua, key);
    const Index index = index_on_top(lua);
    lua_gettable(lua, table);
    visit(index);
    lua_settop(lua, table);
  }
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
    under(where, [&] { known_keys(lua, "args result run"); });
    if (lua_getfield(lua, -1, "run") != LUA_TFUNCTION) throw Mistake(where, where + ".run: expected a function");
    lua_pop(lua, 1);

    const Shape args = read_route_record(where + ".args", field_of(lua, where, "args").node(), types_.node());
    const Data declared_result = field_of(lua, where, "result");
    std::optional<Shape> result;
    if (declared_result != Data()) result = read_route_record(where + ".result", declared_result.node(), types_.node());
    routes_.calls.push_back({.name = module_ + "." + action,
                             .handler = call_handler(program_, {"calls", action, "run"}, args, result),
                             .args = client_type(args),
                             .result = result ? client_type(*result) : Type()});
  }

  /// Gives a field of the table on top of the stack, or null if the table does not have it.
  static Data field_of(lua_State* lua, const std::string& table, const char* key) {
    Data value;
    if (lua_getfield(lua, -1, key) != LUA_TNIL) value = value_at(lua, -1, table + "." + key);
    lua_pop(lua, 1);
    return value;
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

    const Routes::MessageHandler handler = message_handler(program_, {"messages", dialect, key});
    if (key == Index("other")) {
      routes_.on_other_messages(dialect, handler);
    } else {
      push_index(lua, key);
      routes_.on_message(dialect, code_at(lua, -1), handler);
    }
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
