// Writes a module of an author's routes as one static C# class. That class is compiled outside the SDK, so it reaches
// the client through an extension method: `client.Daily().Claim()`.
#include <fmt/core.h>

#include "cli/codegen/codegen.h"
#include "cli/codegen/csharp_calls.h"

namespace parlor::codegen {
namespace {

std::string caller_method(CSharpTypes& types, const RouteDescription& route, std::string_view name) {
  const CSharpArguments arguments = csharp_arguments(types, route.args);
  const std::string heading =
      fmt::format("public Call<{}> {}({})", types.spell(route.result), name, join(arguments.parameters, ", "));
  const std::string call = fmt::format("return _client.Call({}, {}, {});\n", literal(route.name), arguments.value,
                                       types.codec(route.result));
  return csharp_block(heading, arguments.statements + call);
}

/// The methods are in a class of their own, so that a method and a type can have the same name.
std::string caller_class(CSharpTypes& types, const Module& module) {
  Names taken{"Caller",  "Codecs",          "Equals",          "Finalize", "GetHashCode",
              "GetType", "MemberwiseClone", "ReferenceEquals", "ToString", "Wire"};
  std::vector<std::string> members{csharp_client_field("Caller")};
  for (const RouteDescription& route : module.routes) {
    const std::string method = free_name(pascal_case(action_of(route)), taken);
    taken.insert(method);
    members.push_back(caller_method(types, route, method));
  }
  return csharp_block("public sealed class Caller", join(members, "\n"));
}

}  // namespace

File csharp_module(const Module& module) {
  const std::string name = pascal_case(module.name) + "Calls";
  // C# prefers a method of Client itself to an extension method with the same name.
  const std::string extension = free_name(
      pascal_case(module.name), {"Caller", "Codecs", "Dispose", "GetHashCode", "GetType", "Poll", "ToString", "Wire"});
  const Names taken{name, extension, "Caller", "Client", "Codecs", "Fields", "IFields", "Record", "Value", "Wire"};
  CSharpTypes types(declarations_of(module.routes), {.taken = taken});

  std::vector<std::string> members{
      fmt::format("public static Caller {}(this Client client) => new Caller(client);\n", extension),
      caller_class(types, module)};
  for (const std::string& declaration : types.declare_all()) members.push_back(declaration);
  members.push_back(csharp_block("public static class Wire", types.codecs()));

  const std::string source = csharp_block("public static partial class " + name, join(members, "\n"));
  return {name + ".cs", csharp_file("Change the routes, and run that again.", "Parlor.Games", source)};
}

}  // namespace parlor::codegen
