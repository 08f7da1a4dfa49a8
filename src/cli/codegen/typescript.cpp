#include <fmt/core.h>

#include <algorithm>

#include "cli/codegen/codegen.h"
#include "cli/codegen/declarations.h"

namespace parlor::codegen {
namespace {

std::string spell(const Type& type) {
  switch (type.kind) {
    case boolean: return "boolean";
    case int32:
    case real: return "number";
    case int64: return "number | bigint";
    case text: return "string";
    case any: return "unknown";
    case optional: return spell(type.parts.front()) + " | null";
    case variant: return join(type.parts, " | ", spell);
    case list: {
      const std::string item = spell(type.parts.front());
      return item.find(' ') == std::string::npos ? "readonly " + item + "[]" : "readonly (" + item + ")[]";
    }
    default: return type.name;
  }
}

/// An alias and not an interface, which could not be passed as a map of unknown values.
std::string alias(std::string_view name, std::string_view meaning) {
  return fmt::format("\nexport type {} = {};\n", name, meaning);
}

std::string object(const std::string& members) {
  return members.empty() ? "{ readonly [key: string]: never }" : "{\n" + members + "}";
}

std::string definition(const Declaration& declaration, bool is_control) {
  const Type& type = declaration.type;
  if (type.kind == choice) {
    return fmt::format("\nexport const {} = [{}] as const;", type.name, join(type.choices, ", ", literal)) +
           alias(type.name, fmt::format("(typeof {})[number]", type.name));
  }
  if (type.packed) {
    const auto labelled = [](const Field& field) { return field.name + ": " + spell(field.type); };
    return alias(type.name, "readonly [" + join(type.fields, ", ", labelled) + "]");
  }
  const bool is_sent = is_control || !type.tag.empty();
  std::string members = type.tag.empty() ? "" : fmt::format("  readonly do: {};\n", literal(type.tag));
  for (const Field& field : type.fields) {
    const bool may_be_absent = declaration.partial || (is_sent && field.type.kind == optional);
    members += fmt::format("  readonly {}{}: {};\n", field.name, may_be_absent ? "?" : "", spell(field.type));
  }
  return alias(type.name, object(members));
}

}  // namespace

File typescript(std::string_view game, const Schema& schema) {
  const std::vector<Declaration> declarations = declarations_of(schema);
  std::string source = "// Written by `parlor codegen --lang typescript`. Change the game, and run that again.\n\n";
  source += fmt::format("export const name = {};\n", literal(game));
  for (const Declaration& each : declarations) {
    source += definition(each, schema.control && schema.control->name == each.type.name);
  }

  const auto name_role = [&](std::string role, const std::string& meaning) {
    if (role == meaning) return;
    if (std::ranges::any_of(declarations, [&](const Declaration& each) { return each.type.name == role; })) role += '_';
    source += alias(role, meaning);
  };
  name_role("Options", spell(schema.options));
  name_role("View", spell(schema.view));
  if (schema.command) name_role("Command", spell(*schema.command));
  if (schema.control) name_role("Control", spell(*schema.control));
  if (schema.entity) name_role("Entity", spell(*schema.entity));
  if (schema.character) name_role("Character", spell(*schema.character));
  if (schema.creation) name_role("Creation", spell(*schema.creation));
  if (schema.event) {
    name_role("Event", join(schema.event->parts, "\n  | ", [](const Type& event) {
                return fmt::format("{{ readonly name: {}; readonly data: {} }}", literal(event.tag), event.name);
              }));
  }
  if (!schema.queries.empty()) {
    name_role("Routes", object(join(schema.queries, "", [&](const Schema::Query& query) {
                return fmt::format("  {}: {{ args: {}; result: {} }};\n",
                                   literal(fmt::format("{}.{}", game, query.args.tag)), query.args.name,
                                   spell(query.answer));
              })));
  }
  return {fmt::format("{}.ts", game), source};
}

}  // namespace parlor::codegen
