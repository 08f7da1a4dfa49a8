// Fits the types of the built-in routes to the names that an SDK has.
#pragma once

#include <map>

#include "protocol/route_description.h"

namespace parlor::codegen {

/// The keys of both maps are the names of C++ types.
struct SdkTypes {
  /// These are declared under another name.
  std::map<std::string, std::string> renamed;
  /// These are not declared, because the SDK uses another type in their place.
  std::map<std::string, Type> replaced;
};

/// Gives a record that the generated code uses by its name, and does not declare.
Type reference_to(std::string name);

std::vector<RouteDescription> with_sdk_types(std::vector<RouteDescription> routes, const SdkTypes& types);

}  // namespace parlor::codegen
