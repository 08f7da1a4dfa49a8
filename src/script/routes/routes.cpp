// Reads the table that routes.lua returns, and lists its handlers for the server.
#include "base/spelling.h"
#include "script/game/outline.h"
#include "script/games.h"
#include "script/library/order.h"
#include "script/routes/context.h"
#include "script/routes/declared_routes.h"
#include "script/routes/handlers.h"
#include "script/sandbox/guard.h"
#include "script/sandbox/mistake.h"
#include "script/values/declarations.h"
#include "script/values/values.h"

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
  open_table(lua, -1);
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

  DeclaredRoutes read(lua_State* lua) {
    known_keys(lua, "admin calls jobs messages on_enter on_exit on_result replies tables types");
    lua_getfield(lua, 1, "types");
    if (!lua_isnil(lua, -1)) types_ = value_at(lua, -1, "types");
    lua_getfield(lua, 1, "tables");
    for_each_entry(lua, "tables", [&](const Index&) {
      if (lua_type(lua, -1) != LUA_TSTRING) throw Mistake("tables", "tables: expected a list of SQL statements");
      routes_.add_table(std::string(text_at(lua, -1)));
    });
    for_each_named(lua, "calls",
                   [&](const std::string& name) { routes_.calls.push_back(read_call(lua, "calls", name)); });
    for_each_named(lua, "admin",
                   [&](const std::string& name) { routes_.admin_calls.push_back(read_call(lua, "admin", name)); });
    for_each_named(lua, "jobs", [&](const std::string& name) { read_job(lua, name); });
    for_each_named(lua, "replies", [&](const std::string& name) {
      expect_function(lua, "replies." + name);
      routes_.on_reply(module_ + "." + name, reply_handler(function_at({"replies", name})));
    });
    read_hooks(lua);
    lua_getfield(lua, 1, "messages");
    for_each_entry(lua, "messages", [&](const Index& key) {
      const std::string dialect = name_in(key, "messages");
      for_each_entry(lua, "messages." + dialect, [&](const Index& code) { read_message(lua, dialect, code); });
    });
    return {std::move(routes_), std::move(args_)};
  }

 private:
  static std::string name_in(const Index& key, const std::string& table) {
    if (!std::holds_alternative<std::string>(key)) throw Mistake(table, table + ": expected names for keys");
    return std::get<std::string>(key);
  }

  static void for_each_named(lua_State* lua, const char* table, const std::function<void(const std::string&)>& visit) {
    lua_getfield(lua, 1, table);
    for_each_entry(lua, table, [&](const Index& key) { visit(name_in(key, table)); });
    lua_pop(lua, 1);
  }

  static void expect_function(lua_State* lua, const std::string& where) {
    if (!lua_isfunction(lua, -1)) throw Mistake(where, where + ": expected a function");
  }

  /// Expects a table with only these keys on top of the stack, of which `run` is a function.
  static void expect_runnable(lua_State* lua, const std::string& where, std::string_view keys, const char* what) {
    if (!lua_istable(lua, -1)) throw Mistake(where, where + ": expected " + what);
    under(where, [&] { known_keys(lua, keys); });
    if (lua_getfield(lua, -1, "run") != LUA_TFUNCTION) throw Mistake(where, where + ".run: expected a function");
    lua_pop(lua, 1);
  }

  ScriptFunction function_at(FunctionPath path) const { return {program_, module_, std::move(path)}; }

  std::optional<Shape> record_in(lua_State* lua, const std::string& where, const char* key) const {
    const Data declared = field_of(lua, where, key);
    if (declared == Data()) return std::nullopt;
    return read_route_record(where + "." + key, declared.node(), types_.node());
  }

  Routes::CallRoute read_call(lua_State* lua, const std::string& table, const std::string& action) {
    const std::string where = table + "." + action;
    expect_runnable(lua, where, "args result run", "a table with args and run");
    const Shape args = read_route_record(where + ".args", field_of(lua, where, "args").node(), types_.node());
    args_.emplace(where, args);
    const std::optional<Shape> result = record_in(lua, where, "result");
    return {.name = module_ + "." + action,
            .handler = call_handler(function_at({table, action, "run"}), args, result),
            .args = client_type(args),
            .result = result ? client_type(*result) : Type()};
  }

  void read_job(lua_State* lua, const std::string& name) {
    const std::string where = "jobs." + name;
    expect_runnable(lua, where, "cron every_ms run", "a table with run, and with cron or every_ms");
    const Data cron = field_of(lua, where, "cron");
    const Data every_ms = field_of(lua, where, "every_ms");
    JobSchedule schedule;
    if (cron != Data()) schedule.cron = under(where + ".cron", [&] { return cron.node().text(); });
    if (every_ms != Data()) schedule.every_ms = under(where + ".every_ms", [&] { return every_ms.node().integer(); });
    routes_.add_job(module_ + "." + name, schedule, job_handler(function_at({"jobs", name, "run"})));
  }

  void read_hooks(lua_State* lua) {
    if (lua_getfield(lua, 1, "on_enter") == LUA_TFUNCTION) {
      routes_.enter_hooks.push_back(enter_hook(function_at({"on_enter"}), std::nullopt));
    } else if (!lua_isnil(lua, -1)) {
      expect_runnable(lua, "on_enter", "args run", "a function, or a table with args and run");
      const std::optional<Shape> args = record_in(lua, "on_enter", "args");
      if (args) args_.emplace("on_enter", *args);
      routes_.enter_hooks.push_back(enter_hook(function_at({"on_enter", "run"}), args));
    }
    if (lua_getfield(lua, 1, "on_exit") != LUA_TNIL) {
      expect_function(lua, "on_exit");
      routes_.exit_hooks.push_back({module_, exit_handler(function_at({"on_exit"}))});
    }
    if (lua_getfield(lua, 1, "on_result") != LUA_TNIL) {
      expect_function(lua, "on_result");
      routes_.on_result(module_, result_handler(function_at({"on_result"})));
    }
    lua_pop(lua, 3);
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
    expect_function(lua, where);

    const Routes::MessageHandler handler = message_handler(function_at({"messages", dialect, key}));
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
  std::map<std::string, Shape> args_;
};

}  // namespace

DeclaredRoutes read_routes(std::string module, Files files) {
  try {
    const Program program(std::move(files), {"routes.lua"});
    DeclaredRoutes routes;
    program.inspect([&](lua_State* lua) { routes = RoutesReader(std::move(module), program).read(lua); });
    return routes;
  } catch (const ScriptError& error) {
    throw BadValue(error.what());
  }
}

Routes lua_routes(std::string module, Files files) { return read_routes(std::move(module), std::move(files)).routes; }

}  // namespace parlor::script
