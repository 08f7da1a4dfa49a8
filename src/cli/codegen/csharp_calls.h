// Writes the C# methods that call routes.
#pragma once

#include "cli/codegen/csharp_types.h"

namespace parlor::codegen {

/// Gives the field `_client` and the constructor that sets it. A class of calls starts with them.
std::string csharp_client_field(std::string_view class_name);

/// Gives a public method that calls the route on `_client`. It has a parameter for each argument, and the arguments
/// that may be left out come last.
std::string csharp_call(CSharpTypes& types, const RouteDescription& route, std::string_view method);

}  // namespace parlor::codegen
