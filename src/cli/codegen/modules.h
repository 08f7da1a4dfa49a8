// Sorts routes into modules, and prepares their types for the generators.
#pragma once

#include "protocol/route_description.h"

namespace parlor::codegen {

/// The routes whose names are the same up to the first dot.
struct Module {
  std::string name;
  std::vector<RouteDescription> routes;
};

/// Gives "claim" for "daily.claim".
std::string action_of(const RouteDescription& route);

/// The modules are in the order of their names. A result with no fields loses its type, and a result with no name is
/// named after its action.
std::vector<Module> modules_of(const std::vector<RouteDescription>& routes);
std::vector<RouteDescription> routes_of(const std::vector<Module>& modules);

/// A server may use types that a client cannot declare, such as templates. This leaves such arguments and results
/// without a type, so that the route can still be called. It returns a sentence about each of them.
std::vector<std::string> drop_unusable_types(Module& module);

}  // namespace parlor::codegen
