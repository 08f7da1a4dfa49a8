// The parts of the C# methods that call routes.
#pragma once

#include "cli/codegen/csharp_types.h"

namespace parlor::codegen {

/// How a method takes a route's arguments, and turns them into one Value.
struct CSharpArguments {
  /// There is a parameter for each argument. Those that may be left out come last.
  std::vector<std::string> parameters{};
  std::vector<std::string> parameter_names{};
  std::string statements{};
  /// This expression gives the Value after the statements have run.
  std::string value{};
};

CSharpArguments csharp_arguments(CSharpTypes& types, const Type& args);

/// Gives the field `_client` and the constructor that sets it. A class of calls starts with them.
std::string csharp_client_field(std::string_view class_name);

}  // namespace parlor::codegen
