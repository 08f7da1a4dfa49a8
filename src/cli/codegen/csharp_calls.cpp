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

/// How a method takes a route's arguments, and turns them into one Value.
struct Arguments {
  std::vector<std::string> parameters{};
  std::string statements{};
  /// This expression gives the Value after the statements have run.
  std::string value{};
};

const Type& without_optional(const Type& type) {
  return type.kind == optional ? without_optional(type.parts.front()) : type;
}

/// C# converts a simple type to a Value by itself. Any other type needs its codec.
std::string as_value(CSharpTypes& types, const Type& type, const std::string& variable) {
  if (type.kind != list && type.kind != choice && type.kind != record && type.kind != variant) return variable;
  return fmt::format("{}.ToValue({})", types.codec(type), variable);
}

void add_argument(Arguments& arguments, CSharpTypes& types, const Field& field, const std::string& name) {
  const Type& type = without_optional(field.type);
  const std::string key = literal(field.name);
  if (!may_be_left_out(field)) {
    arguments.parameters.push_back(types.spell(type) + " " + name);
    arguments.statements += fmt::format("args.Add({}, {});\n", key, as_value(types, type, name));
    return;
  }
  const std::string value = as_value(types, type, types.is_value_type(type) ? name + ".Value" : name);
  arguments.parameters.push_back(fmt::format("{} {} = null", types.spell({.kind = optional, .parts = {type}}), name));
  arguments.statements += fmt::format("if ({} != null) args.Add({}, {});\n", name, key, value);
}

Arguments arguments_of(CSharpTypes& types, const Type& args) {
  if (args.kind == any) return {.parameters = {"Value args = null"}, .value = "args"};
  if (!has_named_arguments(args)) {
    return {.parameters = {types.spell(args) + " args"}, .value = types.codec(args) + ".ToValue(args)"};
  }
  if (args.fields.empty()) return {.value = "null"};

  std::vector<Field> fields;
  std::ranges::remove_copy_if(args.fields, std::back_inserter(fields), may_be_left_out);
  std::ranges::copy_if(args.fields, std::back_inserter(fields), may_be_left_out);
  Arguments arguments{.statements = "var args = new Value();\n", .value = "args"};
  Names taken{"args"};
  for (const Field& field : fields) {
    const std::string name = free_name(camel_case(field.name), taken);
    taken.insert(name);
    add_argument(arguments, types, field, is_csharp_keyword(name) ? "@" + name : name);
  }
  return arguments;
}

}  // namespace

std::string csharp_client_field(std::string_view class_name) {
  return "private readonly Client _client;\n\n" +
         csharp_block(fmt::format("internal {}(Client client)", class_name), "_client = client;\n");
}

std::string csharp_call(CSharpTypes& types, const RouteDescription& route, std::string_view method) {
  const Arguments arguments = arguments_of(types, route.args);
  const std::string heading =
      fmt::format("public Call<{}> {}({})", types.spell(route.result), method, join(arguments.parameters, ", "));
  const std::string call = fmt::format("return _client.Call({}, {}, {});\n", literal(route.name), arguments.value,
                                       types.codec(route.result));
  return csharp_block(heading, arguments.statements + call);
}

}  // namespace parlor::codegen
