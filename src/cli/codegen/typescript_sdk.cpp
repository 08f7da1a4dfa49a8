// Writes the built-in routes of the TypeScript SDK.
#include <fmt/core.h>

#include "cli/codegen/codegen.h"
#include "cli/codegen/sdk_types.h"
#include "cli/codegen/typescript_types.h"

namespace parlor::codegen {
namespace {

SdkTypes typescript_sdk_types() {
  SdkTypes types;
  types.renamed = {{"Field", "ValueField"}, {"Kind", "ValueKind"}, {"Type", "ValueType"}};
  // The SDK has these by hand, because pushes carry them too.
  types.replaced = {
      {"Player", reference_to("protocol.Identity")},
      {"Result", reference_to("protocol.MatchResult")},
      {"RoomView", reference_to("protocol.RoomView")},
  };
  return types;
}

/// Makes a type more exact, by two facts about the built-in routes. Their integers always fit a `number`, and a
/// game's options, a room's properties and the arguments for on_enter are always maps.
void narrow(Type& type, std::string_view field_name = {}) {
  if (type.kind == int64) type.kind = int32;
  if (type.kind == any && field_name == "options") type = reference_to("protocol.GameOptions");
  if (type.kind == any && field_name == "properties") type = reference_to("protocol.RoomProperties");
  if (type.kind == any && field_name == "args") type = reference_to("object");
  for (Type& part : type.parts) narrow(part, field_name);
  for (Field& field : type.fields) narrow(field.type, field.name);
}

}  // namespace

Files typescript_sdk(const BuiltIn& built_in) {
  std::vector<RouteDescription> routes = routes_of(modules_of(with_sdk_types(built_in.routes, typescript_sdk_types())));
  for (RouteDescription& route : routes) {
    narrow(route.args);
    narrow(route.result);
  }

  std::string source = typescript_heading("Change the server's routes, and run scripts/codegen.") + "\n";
  std::string queries;
  for (const std::string& game : built_in.games_with_queries) {
    source += fmt::format("import type * as {} from \"../games/{}.js\";\n", camel_case(game), game);
    queries += camel_case(game) + ".Routes & ";
  }
  source += "import type * as protocol from \"../protocol.js\";\n";
  source += typescript_declarations(declarations_of(routes));
  std::vector<RouteDescription> calls;
  std::string notifies;
  for (const RouteDescription& route : routes) {
    if (route.is_notify) {
      notifies += fmt::format("  {}: {};\n", literal(route.name), typescript_notify_data(route.args));
    } else {
      calls.push_back(route);
    }
  }
  source += typescript_alias("BuiltInRoutes", queries + typescript_routes(calls));
  source += typescript_alias("Notifies", "{\n" + notifies + "}");
  return {{"built-in.ts", source}};
}

}  // namespace parlor::codegen
