#pragma once

#include <map>

#include "parlor/routes.h"
#include "script/values/shape.h"

namespace parlor::script {

/// The handlers of a routes.lua, and the types of their arguments with the ranges that Routes leaves out.
struct DeclaredRoutes {
  Routes routes;
  std::map<std::string, Shape> args;  // The keys are "calls.ACTION", "admin.ACTION" and "on_enter".
};

/// Throws BadValue.
DeclaredRoutes read_routes(std::string module, Files files);

}  // namespace parlor::script
