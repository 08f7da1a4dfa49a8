#include "cli/codegen/typescript_types.h"

#include <fmt/core.h>

namespace parlor::codegen {
namespace {

constexpr const char* empty_object = "{ readonly [key: string]: never }";

std::string declare_choice(const Type& type) {
  return fmt::format("\nexport const {} = [{}] as const;", type.name, join(type.choices, ", ", literal)) +
         typescript_alias(type.name, fmt::format("(typeof {})[number]", type.name));
}

std::string declare_tuple(const Type& type) {
  const auto labelled = [](const Field& field) { return field.name + ": " + typescript_type(field.type); };
  return typescript_alias(type.name, "readonly [" + join(type.fields, ", ", labelled) + "]");
}

std::string declare_object(const Declaration& declaration, bool is_control) {
  const Type& type = declaration.type;
  const bool may_omit_nulls = is_control || !type.tag.empty() || type.omits_nulls;
  std::string members;
  if (!type.tag.empty()) members += fmt::format("  readonly do: {};\n", literal(type.tag));
  for (const Field& field : type.fields) {
    const bool may_be_absent = declaration.partial || (may_omit_nulls && field.type.kind == optional);
    members += fmt::format("  readonly {}{}: {};\n", field.name, may_be_absent ? "?" : "", typescript_type(field.type));
  }
  if (members.empty()) return typescript_alias(type.name, empty_object);
  return typescript_alias(type.name, "{\n" + members + "}");
}

std::string arguments_type(const Type& args) {
  // The server takes only a map as a call's arguments.
  if (args.kind == any) return "object";
  if (!has_named_arguments(args)) return typescript_type(args);
  if (args.fields.empty()) return empty_object;
  const auto member = [](const Field& field) {
    return fmt::format("{}{}: {}", field.name, may_be_left_out(field) ? "?" : "", typescript_type(field.type));
  };
  return "{ " + join(args.fields, "; ", member) + " }";
}

}  // namespace

std::string typescript_heading(std::string_view advice) {
  return fmt::format("// Written by `parlor codegen --lang typescript`. {}\n", advice);
}

std::string typescript_type(const Type& type) {
  switch (type.kind) {
    case boolean: return "boolean";
    case int32:
    case real: return "number";
    case int64: return "number | bigint";
    case text: return "string";
    case any: return "unknown";
    case optional: return typescript_type(type.parts.front()) + " | null";
    case map: return "{ readonly [key: string]: " + typescript_type(type.parts.front()) + " }";
    case variant: return join(type.parts, " | ", typescript_type);
    case list: {
      const std::string item = typescript_type(type.parts.front());
      if (item.find(' ') == std::string::npos) return "readonly " + item + "[]";
      return "readonly (" + item + ")[]";
    }
    default: return type.name;
  }
}

std::string typescript_alias(std::string_view name, std::string_view meaning) {
  return fmt::format("\nexport type {} = {};\n", name, meaning);
}

std::string typescript_declarations(const Declarations& declarations, std::string_view control) {
  std::string source;
  for (const Declaration& each : declarations.all()) {
    if (each.type.kind == choice) {
      source += declare_choice(each.type);
    } else if (each.type.packed) {
      source += declare_tuple(each.type);
    } else {
      source += declare_object(each, each.type.name == control);
    }
  }
  return source;
}

std::string typescript_routes(const std::vector<RouteDescription>& routes) {
  std::string members;
  for (const RouteDescription& route : routes) {
    members += fmt::format("  {}: {{ args: {}; result: {} }};\n", literal(route.name), arguments_type(route.args),
                           typescript_type(route.result));
  }
  return "{\n" + members + "}";
}

std::string typescript_notify_data(const Type& data) {
  return data.kind == any ? typescript_type(data) : arguments_type(data);
}

std::string undeclared_name(std::string name, const Declarations& declarations) {
  while (declarations.find(name)) name += '_';
  return name;
}

}  // namespace parlor::codegen
