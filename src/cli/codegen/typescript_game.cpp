// Writes a game as one TypeScript module.
#include <fmt/core.h>

#include "cli/codegen/codegen.h"
#include "cli/codegen/typescript_types.h"

namespace parlor::codegen {
namespace {

std::string event_union(const Type& events) {
  return join(events.parts, "\n  | ", [](const Type& event) {
    return fmt::format("{{ readonly name: {}; readonly data: {} }}", literal(event.tag), event.name);
  });
}

std::string query_routes(std::string_view game, const Schema& schema) {
  std::string members;
  for (const Schema::Query& query : schema.queries) {
    members += fmt::format("  {}: {{ args: {}; result: {} }};\n", literal(fmt::format("{}.{}", game, query.args.tag)),
                           query.args.name, typescript_type(query.answer));
  }
  return "{\n" + members + "}";
}

}  // namespace

File typescript_game(std::string_view game, const Schema& schema) {
  const Declarations declarations = declarations_of(schema);
  std::string source = typescript_heading("Change the game, and run that again.");
  source += fmt::format("\nexport const name = {};\n", literal(game));
  source += typescript_declarations(declarations, schema.control ? schema.control->name : "");

  // Every game exports its main types under the same names.
  const auto export_as = [&](const std::string& name, const std::string& meaning) {
    if (name != meaning) source += typescript_alias(undeclared_name(name, declarations), meaning);
  };
  export_as("Options", typescript_type(schema.options));
  export_as("View", typescript_type(schema.view));
  if (schema.command) export_as("Command", typescript_type(*schema.command));
  if (schema.control) export_as("Control", typescript_type(*schema.control));
  if (schema.entity) export_as("Entity", typescript_type(*schema.entity));
  if (schema.character) export_as("Character", typescript_type(*schema.character));
  if (schema.creation) export_as("Creation", typescript_type(*schema.creation));
  if (schema.event) export_as("Event", event_union(*schema.event));
  if (!schema.queries.empty()) export_as("Routes", query_routes(game, schema));
  return {fmt::format("{}.ts", game), source};
}

}  // namespace parlor::codegen
