#include "cli/codegen/csharp_calls.h"

#include <fmt/core.h>

#include <algorithm>

namespace parlor::codegen {
namespace {

bool is_csharp_keyword(const std::string& name) {
  constexpr std::string_view keywords =
      " abstract as base bool break byte case catch char checked class const continue decimal default delegate do"
      " double else enum event explicit extern false finally fixed float for foreach goto if implicit in int interface"
      " internal is lock long namespace new null object operator out override params private protected public readonly"
      " ref return sbyte sealed short sizeof stackalloc static string struct switch this throw true try typeof uint"
      " ulong unchecked unsafe ushort using virtual void volatile while ";
  return keywords.find(" " + name + " ") != std::string_view::npos;
}

const Type& without_optional(const Type& type) {
  return type.kind == optional ? without_optional(type.parts.front()) : type;
}

/// C# converts a simple type to a Value by itself. Any other type needs its codec.
std::string as_value(CSharpTypes& types, const Type& type, const std::string& variable) {
  if (type.parts.empty() && type.kind != choice && type.kind != record) return variable;
  return fmt::format("{}.ToValue({})", types.codec(type), variable);
}

/// Names the variable that collects the arguments. Some built-in routes have an argument named "args".
std::string map_variable(const CSharpTypes& types) { return types.is_in_sdk() ? "map" : "args"; }

void add_argument(CSharpArguments& arguments, CSharpTypes& types, const Field& field, const std::string& name) {
  const Type& type = without_optional(field.type);
  const bool is_nullable = may_be_left_out(field) && types.is_value_type(type);
  std::string spelled = types.spell(type) + (is_nullable ? "?" : "");
  std::string value = as_value(types, type, is_nullable ? name + ".Value" : name);
  // The SDK's methods take a Game in place of a game's name. A string converts to one.
  if (types.is_in_sdk() && field.name == "game" && type.kind == text) {
    spelled = "Game";
    value = name + ".Name";
  }

  const std::string statement = fmt::format("{}.Add({}, {});\n", arguments.value, literal(field.name), value);
  arguments.parameter_names.push_back(name);
  if (may_be_left_out(field)) {
    arguments.parameters.push_back(fmt::format("{} {} = null", spelled, name));
    arguments.statements += fmt::format("if ({} != null) {}", name, statement);
  } else {
    arguments.parameters.push_back(fmt::format("{} {}", spelled, name));
    arguments.statements += statement;
  }
}

}  // namespace

CSharpArguments csharp_arguments(CSharpTypes& types, const Type& args) {
  if (args.kind == any) return {.parameters = {"Value args = null"}, .parameter_names = {"args"}, .value = "args"};
  if (!has_named_arguments(args)) {
    return {.parameters = {types.spell(args) + " args"},
            .parameter_names = {"args"},
            .value = types.codec(args) + ".ToValue(args)"};
  }
  if (args.fields.empty()) return {.value = "null"};

  std::vector<Field> fields;
  std::ranges::remove_copy_if(args.fields, std::back_inserter(fields), may_be_left_out);
  std::ranges::copy_if(args.fields, std::back_inserter(fields), may_be_left_out);
  const std::string variable = map_variable(types);
  CSharpArguments arguments{.statements = fmt::format("var {} = new Value();\n", variable), .value = variable};
  Names taken{variable};
  for (const Field& field : fields) {
    const std::string name = free_name(camel_case(field.name), taken);
    taken.insert(name);
    add_argument(arguments, types, field, is_csharp_keyword(name) ? "@" + name : name);
  }
  return arguments;
}

std::string csharp_client_field(std::string_view class_name) {
  return "private readonly Client _client;\n\n" +
         csharp_block(fmt::format("internal {}(Client client)", class_name), "_client = client;\n");
}

}  // namespace parlor::codegen
