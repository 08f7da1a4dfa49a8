// Writes a module of an author's routes as one TypeScript file, which adds those routes to `Client.call`.
#include <fmt/core.h>

#include <algorithm>

#include "cli/codegen/codegen.h"
#include "cli/codegen/typescript_types.h"

namespace parlor::codegen {

File typescript_module(const Module& module) {
  const Declarations declarations = declarations_of(module.routes);
  const std::string calls = undeclared_name(pascal_case(module.name) + "Calls", declarations);

  std::string source = typescript_heading("Change the routes, and run that again.");
  // TypeScript can add to a module only if some file imports that module.
  source += "\nimport type {} from \"@parlor/client\";\n";
  source += typescript_declarations(declarations);
  source += typescript_alias(calls, typescript_routes(module.routes));
  source +=
      fmt::format("\ndeclare module \"@parlor/client\" {{\n  interface GeneratedRoutes extends {} {{}}\n}}\n", calls);

  // A module that is named in C++ may have a character that a file's name cannot have.
  std::string file = module.name;
  std::ranges::replace_if(file, [](char letter) { return !is_plain_name({&letter, 1}); }, '-');
  return {file + ".calls.ts", source};
}

}  // namespace parlor::codegen
