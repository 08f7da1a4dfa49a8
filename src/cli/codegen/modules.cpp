#include "cli/codegen/modules.h"

#include <fmt/core.h>

#include <map>

#include "base/text.h"
#include "cli/codegen/declarations.h"
#include "cli/codegen/source_text.h"

namespace parlor::codegen {
namespace {

Type client_result(const RouteDescription& route) {
  Type result = route.result;
  if (result.kind != record) return result;
  if (result.fields.empty() && !result.is_reference) return Type();
  if (result.name.empty()) result.name = pascal_case(action_of(route)) + "Result";
  return result;
}

/// Adds the route's types if they can all be declared. Otherwise it adds nothing, and gives the reason.
std::optional<std::string> try_to_add(Declarations& declarations, const RouteDescription& route) {
  Declarations more = declarations;
  try {
    more.add_route(route);
  } catch (const BadValue& error) {
    return error.what();
  }
  declarations = std::move(more);
  return std::nullopt;
}

}  // namespace

std::string action_of(const RouteDescription& route) { return route.name.substr(route.name.find('.') + 1); }

std::vector<Module> modules_of(const std::vector<RouteDescription>& routes) {
  std::map<std::string, std::vector<RouteDescription>> by_module;
  for (const RouteDescription& route : routes) {
    RouteDescription for_client = route;
    for_client.result = client_result(route);
    by_module[route.name.substr(0, route.name.find('.'))].push_back(std::move(for_client));
  }
  std::vector<Module> modules;
  for (auto& [name, its_routes] : by_module) modules.push_back({name, std::move(its_routes)});
  return modules;
}

std::vector<RouteDescription> routes_of(const std::vector<Module>& modules) {
  std::vector<RouteDescription> routes;
  for (const Module& module : modules) routes.insert(routes.end(), module.routes.begin(), module.routes.end());
  return routes;
}

std::vector<std::string> drop_unusable_types(Module& module) {
  std::vector<std::string> notes;
  Declarations declarations;
  for (RouteDescription& route : module.routes) {
    if (const auto reason = try_to_add(declarations, {route.name, route.args, Type()})) {
      notes.push_back(fmt::format("the arguments of {} get no type: {}", quote(route.name), *reason));
      route.args = Type();
    }
    if (const auto reason = try_to_add(declarations, route)) {
      notes.push_back(fmt::format("the result of {} gets no type: {}", quote(route.name), *reason));
      route.result = Type();
    }
  }
  return notes;
}

}  // namespace parlor::codegen
