#include "script/routes/lua_handler_plan.h"

#include "base/json.h"
#include "base/spelling.h"
#include "script/game/outline.h"
#include "script/routes/context.h"
#include "script/routes/declared_routes.h"
#include "script/routes/handlers.h"
#include "script/sandbox/mistake.h"
#include "script/test_script.h"
#include "script/values/values.h"

namespace parlor::script {
namespace {

struct FixedArguments {
  std::map<std::string, Data> by_handler;
  lua_State* lua = nullptr;  // This is the state of the test.lua that gave them.
};

/// Returns the shape with a choice among these in the place of each text.
Shape with_texts(Shape shape, const std::vector<std::string>& texts) {
  if (shape.form == Shape::Form::text) {
    shape.form = Shape::Form::choice;
    shape.choices = texts;
  }
  for (Shape& part : shape.parts) part = with_texts(std::move(part), texts);
  return shape;
}

/// Returns a record with the fields of `fixed` that test.lua has `given`, and the others of `sampled`.
Data merged_arguments(const Shape& record, Node given, Node fixed, Node sampled) {
  std::string encoded;
  Writer out(encoded);
  out.map(record.parts.size());
  for (const Shape& field : record.parts)
    out.text(field.key).value((given.find(field.key) ? fixed : sampled).find(field.key).value());
  return Data(std::move(encoded));
}

/// Gives each handler of a plan its arguments.
class ArgumentPlanner {
 public:
  ArgumentPlanner(const DeclaredRoutes& declared, int seats, const std::vector<std::string>& players)
      : declared_(declared), seats_(seats), texts_(texts_for_arguments(players)) {}

  /// Throws Mistake if `fixed` does not fit the handlers.
  void fill(HandlerPlan& plan, const std::string& module, const FixedArguments& fixed) {
    const auto add = [&](const std::string& table, const std::vector<Routes::CallRoute>& routes) {
      for (const Routes::CallRoute& route : routes) {
        const std::string action = route.name.substr(module.size() + 1);
        plan.calls.push_back(
            {route.name, route.handler, arguments_of(table + "." + action, action, fixed), table == "admin"});
      }
    };
    add("calls", declared_.routes.calls);
    add("admin", declared_.routes.admin_calls);
    if (!declared_.routes.enter_hooks.empty()) plan.entry_arguments = arguments_of("on_enter", "on_enter", fixed);

    for (const auto& [name, given] : fixed.by_handler) {
      if (std::ranges::count(names_, name) == 0)
        throw Mistake(name, name + ": routes.lua has no such handler" + did_you_mean(name, names_));
    }
  }

 private:
  HandlerPlan::Arguments arguments_of(const std::string& where, const std::string& name, const FixedArguments& all) {
    names_.push_back(name);
    const bool is_given = all.by_handler.contains(name) && all.by_handler.at(name) != encode(std::vector<int>());
    const Data given = is_given ? all.by_handler.at(name) : encode(std::monostate());
    if (given.node().kind() != Kind::map) throw Mistake(name, name + ": expected a table of arguments");
    if (!declared_.args.contains(where)) return [given](Random&) { return Data(given); };

    const Shape& record = declared_.args.at(where);
    Data fixed;
    if (is_given) {
      push_value(all.lua, given.node());
      fixed = fixed_record(all.lua, record, name);
      lua_pop(all.lua, 1);
    }
    return [given, fixed, shape = with_texts(record, texts_), seats = seats_](Random& random) {
      return merged_arguments(shape, given.node(), fixed.node(), sample(shape, seats, random).node());
    };
  }

  const DeclaredRoutes& declared_;
  int seats_;
  std::vector<std::string> texts_;
  std::vector<std::string> names_;
};

struct ShownRequest {
  std::string url;
  std::string method;
  std::string body;
  std::optional<Data> json;
  Data data;
};
PARLOR_FIELDS(ShownRequest, url, method, body, json, data)

HttpReply answer_on_top(lua_State* lua) {
  if (!lua_istable(lua, -1)) throw BadValue("expected a table with a status, or nil");
  known_keys(lua, "body json status");
  const Data answer = fields_at(lua, -1, "answer");
  const std::optional<Node> status = answer.node().find("status");
  if (!status || status->kind() != Kind::integer || status->integer() < 200 || status->integer() > 599)
    throw BadValue("status: expected a number from 200 to 599");

  HttpReply reply{static_cast<int>(status->integer())};
  if (const std::optional<Node> body = answer.node().find("body"))
    reply.body = under("body", [&] { return body->text(); });
  if (const std::optional<Node> json = answer.node().find("json")) reply.body = to_json(*json);
  return reply;
}

std::optional<HttpReply> scripted_answer(const Program& test, const HttpRequest& request, Random& random) {
  const std::string body = request.json ? to_json(request.json->node()) : request.body;
  std::optional<HttpReply> reply;
  Capabilities capabilities{.random = &random};
  test.run("answer of test.lua", Budget::search, capabilities, [&](lua_State* lua) {
    lua_getfield(lua, 1, "answer");
    push_value(lua, encode(ShownRequest{request.url, request.method, body, request.json, request.data}).node());
    lua_call(lua, 1, 1);
    if (!lua_isnil(lua, -1)) reply = answer_on_top(lua);
  });
  return reply;
}

HandlerPlan::Amounts scripted_worth(const Program& test, const Data& seat) {
  HandlerPlan::Amounts amounts;
  Capabilities nothing;
  test.run("worth of test.lua", Budget::search, nothing, [&](lua_State* lua) {
    lua_getfield(lua, 1, "worth");
    push_value(lua, seat.node());
    lua_call(lua, 1, 1);
    if (!lua_istable(lua, -1)) throw BadValue("expected a table by currency, such as { coins = 5 }");
    amounts = decode<HandlerPlan::Amounts>(fields_at(lua, -1, "worth").node());
  });
  return amounts;
}

void follow_test(HandlerPlan& plan, ArgumentPlanner& arguments, const std::string& module, const TestScript& test) {
  const Program& program = test.program();
  program.inspect([&](lua_State* lua) {
    lua_getfield(lua, 1, "args");
    const Data fixed = fields_at(lua, -1, "args");
    under("args", [&] { arguments.fill(plan, module, {decode<std::map<std::string, Data>>(fixed.node()), lua}); });
    lua_getfield(lua, 1, "secrets");
    const Data secrets = fields_at(lua, -1, "secrets");
    plan.secrets = under("secrets", [&] { return decode<decltype(plan.secrets)>(secrets.node()); });
  });
  if (test.has("prepare")) plan.prepare = job_handler({program, module, {"prepare"}});
  if (test.has("answer")) plan.answer = std::bind_front(scripted_answer, program);
  if (test.has("worth")) plan.worth = std::bind_front(scripted_worth, program);
}

}  // namespace

HandlerPlan lua_handler_plan(const GameFolder& folder, int seats, const std::vector<std::string>& players) {
  const DeclaredRoutes declared = read_routes(folder.name, folder.files);
  HandlerPlan plan{declared.routes};
  const std::string place_of_list = place_of("tables", folder.files, "routes.lua");
  for (const std::string& statement : plan.routes.tables)
    plan.tables.push_back({statement, place_of_statement(statement, folder.files).value_or(place_of_list)});

  ArgumentPlanner arguments(declared, seats, players);
  try {
    if (!folder.tests.empty()) {
      follow_test(plan, arguments, folder.name, TestScript(folder.files, folder.tests.front()));
    } else {
      arguments.fill(plan, folder.name, {});
    }
  } catch (const ScriptError& error) {
    throw BadValue(error.what());
  }
  return plan;
}

}  // namespace parlor::script
