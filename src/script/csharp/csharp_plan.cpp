#include "script/csharp/csharp_plan.h"

#include "base/sample.h"
#include "script/csharp/context_requests.h"
#include "script/csharp/csharp_match.h"
#include "script/csharp/csharp_routes.h"
#include "script/csharp/declared_type.h"
#include "script/csharp/http_values.h"
#include "script/csharp/room_requests.h"

namespace parlor::script::csharp {
namespace {

using TestAssembly = std::shared_ptr<const Assembly>;
using MoveChooser = decltype(testkit::UntypedPlan::propose);

struct TestOutline {
  std::vector<std::string> overrides;  // These are the names of methods, as .NET has them.
  std::map<std::string, std::string> secrets;

  bool has(std::string_view method) const { return std::ranges::count(overrides, method) > 0; }
};
PARLOR_FIELDS(TestOutline, overrides, secrets)

TestOutline read_test_outline(const Assembly& assembly) {
  return decode<TestOutline>(assembly.handle.call(Operation::test_outline, {}).node());
}

MoveChooser chosen_by_test(const TestAssembly& assembly, Operation operation) {
  return [assembly, operation](const Data& view, Seat seat, Random& random) {
    return assembly->handle.call(operation, answerer_for(random), view, seat);
  };
}

MoveChooser chosen_at_random(const Type& type, const Type& view_type) {
  return [type, view_type](const Data& view, Seat, Random& random) {
    return sample(type, view_type, view.node(), random);
  };
}

Data input_by_test(const TestAssembly& assembly, const Data& saved, Seat seat, Random& random) {
  const auto match = decode<CSharpMatch::Saved>(saved.node());
  return assembly->handle.call(Operation::propose_input, answerer_for(random), match.state, seat);
}

void reshuffle_by_test(const TestAssembly& assembly, Data& saved, Viewer viewer, Random& random) {
  auto match = decode<CSharpMatch::Saved>(saved.node());
  match.state = assembly->handle.call(Operation::reshuffle, answerer_for(random), match.state, viewer);
  saved = encode(match);
}

/// Gives random arguments, in which the test may then fix some fields.
struct ArgumentSource {
  TestAssembly assembly;
  int index;
  std::optional<Type> type;
  Data texts;
  bool is_fixed_by_test;

  Data operator()(Random& random) const {
    if (!type) return encode(std::monostate());
    static const Type texts_type = type_of<std::vector<std::string>>();
    const bool is_untyped = type->kind == Type::Kind::any;
    const Data sampled = is_untyped ? encode(std::monostate()) : sample(*type, texts_type, texts.node(), random);
    return is_fixed_by_test ? assembly->handle.call(Operation::fix_arguments, {}, index, sampled) : sampled;
  }
};

void prepare_by_test(const TestAssembly& assembly, Context& context) {
  assembly->handle.call(Operation::prepare, answerer_for(context, assembly->name), context.sender(), context.now());
}

std::optional<HttpReply> answer_by_test(const TestAssembly& assembly, const HttpRequest& request, Random& random) {
  const Data answer =
      assembly->handle.call(Operation::answer, answerer_for(random), request_value(request, assembly->name));
  if (answer == Data()) return std::nullopt;
  return HttpReply{.status = decode<int>(answer.node().find("status").value()),
                   .body = std::string(answer.node().find("body").value().text())};
}

HandlerPlan::Amounts worth_by_test(const TestAssembly& assembly, const Data& seat) {
  return decode<HandlerPlan::Amounts>(assembly->handle.call(Operation::worth, {}, seat).node());
}

}  // namespace

testkit::UntypedPlan csharp_plan(const TestAssembly& assembly, const std::shared_ptr<const Rules>& game) {
  const TestOutline test = read_test_outline(*assembly);
  const Schema schema = game->schema();
  const Data options =
      test.has("get_Options") ? assembly->handle.call(Operation::test_options, {}) : encode(std::monostate());
  testkit::UntypedPlan plan{.options = game->complete_options(options.node())};
  if (game->info().frame_sync) {
    if (test.has("Propose")) plan.propose_input = std::bind_front(input_by_test, assembly);
    return plan;
  }
  if (schema.command) {
    plan.propose = test.has("Propose") ? chosen_by_test(assembly, Operation::propose)
                                       : chosen_at_random(*schema.command, schema.view);
  }
  if (schema.control) {
    plan.steer = test.has("Steer") ? chosen_by_test(assembly, Operation::choose_control)
                                   : chosen_at_random(*schema.control, schema.view);
  }
  if (test.has("Reshuffle")) plan.reshuffle = std::bind_front(reshuffle_by_test, assembly);
  return plan;
}

std::optional<HandlerPlan> csharp_handler_plan(const TestAssembly& assembly, const Files& sources,
                                               const std::vector<std::string>& players) {
  const std::vector<ListedHandler> handlers = list_handlers(*assembly);
  if (handlers.empty()) return std::nullopt;
  const TestOutline test = read_test_outline(*assembly);
  HandlerPlan plan{.routes = csharp_routes(assembly), .secrets = test.secrets};
  for (const std::string& statement : plan.routes.tables)
    plan.tables.push_back({statement, place_of_statement(statement, sources).value_or("[Tables]")});

  // The routes are in the order of the list.
  auto route = plan.routes.calls.begin();
  auto admin_route = plan.routes.admin_calls.begin();
  for (int index = 0; index < std::ssize(handlers); ++index) {
    const ListedHandler& listed = handlers[index];
    const ArgumentSource arguments{assembly, index, listed.args ? declared_type(*listed.args) : std::optional<Type>(),
                                   encode(texts_for_arguments(players)), test.has("FixArguments")};
    const bool is_admin = listed.kind == ListedHandler::Kind::admin_route;
    if (listed.kind == ListedHandler::Kind::on_enter) plan.entry_arguments = arguments;
    if (listed.kind != ListedHandler::Kind::route && !is_admin) continue;
    const Routes::CallRoute& call = is_admin ? *admin_route++ : *route++;
    plan.calls.push_back({call.name, call.handler, arguments, is_admin});
  }

  if (test.has("Prepare")) plan.prepare = std::bind_front(prepare_by_test, assembly);
  if (test.has("Answer")) plan.answer = std::bind_front(answer_by_test, assembly);
  if (test.has("Worth")) plan.worth = std::bind_front(worth_by_test, assembly);
  return plan;
}

}  // namespace parlor::script::csharp
