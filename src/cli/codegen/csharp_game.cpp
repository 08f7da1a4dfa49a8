// Writes a game as one static C# class.
#include <fmt/core.h>

#include "cli/codegen/codegen.h"
#include "cli/codegen/csharp_types.h"

namespace parlor::codegen {
namespace {

std::string game_class_in_sdk(const Schema& schema) {
  if (schema.entity) return "World";
  if (schema.control) return "TickGame";
  return "Game";
}

std::string game_field(CSharpTypes& types, std::string_view game, const Schema& schema) {
  std::vector<Type> parts{schema.view};
  for (const auto* part : {&schema.control, &schema.entity, &schema.character, &schema.creation}) {
    if (*part) parts.push_back(**part);
  }
  const std::string names = join(parts, ", ", [&](const Type& part) { return types.spell(part); });
  const std::string codecs = join(parts, ", ", [&](const Type& part) { return types.codec(part); });
  return fmt::format("public static readonly {0}<{1}> Game =\n    new {0}<{1}>({2}, {3});\n", game_class_in_sdk(schema),
                     names, literal(game), codecs);
}

std::string query_method(CSharpTypes& types, std::string_view game, const Schema::Query& query) {
  const std::string answer_codec = types.codec(query.answer);
  const std::string args_codec = types.codec(query.args);
  return fmt::format(
      "public static Call<{}> Ask{}(Client client, {} query) =>\n    client.Call({}, {}.ToValue(query), {});\n",
      types.spell(query.answer), pascal_case(query.args.tag), types.spell(query.args),
      literal(fmt::format("{}.{}", game, query.args.tag)), args_codec, answer_codec);
}

std::string events_class(CSharpTypes& types, const Type& events) {
  std::string fields;
  for (const Type& event : events.parts) {
    fields += fmt::format("public static readonly EventKind<{0}> {0} = new EventKind<{0}>({1}, {2});\n",
                          types.spell(event), literal(event.tag), types.codec(event));
  }
  return csharp_block("public static class Events", fields);
}

}  // namespace

File csharp_game(std::string_view game, const Schema& schema) {
  // The generated code needs these names. C# also forbids a member with the name of its class.
  Names taken{"Client", "Codecs", "Events", "Fields", "Game", "IFields", "Record", "Value", "Wire"};
  const std::string name = free_name(pascal_case(game), taken);
  taken.insert(name);
  CSharpTypes types(declarations_of(schema), {.taken = taken, .control = schema.control ? schema.control->name : ""});

  std::vector<std::string> members{game_field(types, game, schema)};
  for (const Schema::Query& query : schema.queries) members.push_back(query_method(types, game, query));
  for (const std::string& declaration : types.declare_all()) members.push_back(declaration);
  if (schema.command) types.codec(*schema.command);
  if (schema.event) members.push_back(events_class(types, *schema.event));
  members.push_back(csharp_block("public static class Wire", types.codecs()));

  const std::string source = csharp_block("public static partial class " + name, join(members, "\n"));
  return {name + ".cs", csharp_file("Change the game, and run that again.", "Parlor.Games", source)};
}

}  // namespace parlor::codegen
