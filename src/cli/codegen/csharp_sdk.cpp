// Writes the built-in calls of the Unity SDK. The tables here hold only exceptions, so a new route or module needs no
// entry: "wallet.get" becomes `client.Wallet.Get`, in the class WalletRoutes.
#include <fmt/core.h>

#include "cli/codegen/codegen.h"
#include "cli/codegen/csharp_calls.h"
#include "cli/codegen/sdk_types.h"

namespace parlor::codegen {
namespace {

/// A property of Client, and the class that it gives. Several modules can share one.
struct RouteGroup {
  std::string property;
  std::string class_name;

  auto operator<=>(const RouteGroup&) const = default;
};

RouteGroup group_of(const Module& module) {
  static const std::map<std::string, RouteGroup> exceptions{
      {"character", {"Worlds", "WorldRoutes"}},
      {"game", {"Games", "GameRoutes"}},
      {"leaderboard", {"Records", "RecordRoutes"}},
      {"match", {"Records", "RecordRoutes"}},
      {"player", {"Records", "RecordRoutes"}},
      {"room", {"Rooms", "RoomRoutes"}},
      {"save", {"Saves", "SaveRoutes"}},
      {"world", {"Worlds", "WorldRoutes"}},
  };
  if (exceptions.contains(module.name)) return exceptions.at(module.name);
  return {pascal_case(module.name), pascal_case(module.name) + "Routes"};
}

/// These routes need logic or types of the client's own. Their public methods are written by hand, in the SDK's folder
/// Wrappers, on top of the generated requests.
bool has_wrapper(const RouteDescription& route) {
  static const Names wrapped{"auth.delete",      "auth.guest",     "auth.login",          "auth.logout",
                             "auth.register",    "auth.remember",  "auth.token",          "character.create",
                             "character.delete", "character.list", "queue.join",          "room.act",
                             "room.create",      "room.join",      "room.join_or_create", "world.enter"};
  return wrapped.contains(route.name);
}

SdkTypes csharp_sdk_types() {
  SdkTypes types;
  types.renamed = {
      {"Field", "FieldDescription"}, {"Joined", "Entry"},         {"Kind", "TypeKind"},
      {"Queued", "Ticket"},          {"Type", "TypeDescription"},
  };
  types.replaced = {
      // The SDK has these by hand, because pushes carry them too.
      {"Player", reference_to("Player")},
      {"Result", reference_to("MatchResult")},
      {"RoomView", reference_to("Room")},
      // Each of these is read into the class of a type that is almost the same.
      {"Seated", reference_to("Entry")},
      {"SlotVersion", reference_to("SaveSlot")},
      // The wrappers read these with the types of the world.
      {"CharacterList", Type()},
      {"StoredCharacter", Type()},
  };
  return types;
}

/// The members that the routes of one group add to two classes.
struct GroupMembers {
  std::vector<std::string> methods;
  std::vector<std::string> requests;
};

void add_notify(GroupMembers& group, CSharpTypes& types, const RouteDescription& route) {
  const std::string method = route.name == "room.send_others" ? "SendToOthers" : pascal_case(action_of(route));
  CSharpArguments arguments{.parameters = {"Value data"}, .value = "data"};
  if (route.args.kind != any) arguments = csharp_arguments(types, route.args);
  const std::string summary =
      fmt::format("/// <summary>Sends `{}`. Returns false, and drops it, if there is no link.</summary>\n", route.name);
  const std::string last_statement =
      fmt::format("return _client.Notify({}, {}, Codecs.Any);\n", literal(route.name), arguments.value);
  group.methods.push_back(summary +
                          csharp_block(fmt::format("public bool {}({})", method, join(arguments.parameters, ", ")),
                                       arguments.statements + last_statement));
}

void add_call(GroupMembers& group, CSharpTypes& types, const RouteDescription& route) {
  const CSharpArguments arguments = csharp_arguments(types, route.args);
  const std::string parameters = join(arguments.parameters, ", ");
  const std::string result = types.spell(route.result);
  const std::string request = pascal_case(route.name);

  const std::string last_statement = fmt::format("return new Request<{}>({}, {}, {});\n", result, literal(route.name),
                                                 arguments.value, types.codec(route.result));
  group.requests.push_back(csharp_block(fmt::format("public static Request<{}> {}({})", result, request, parameters),
                                        arguments.statements + last_statement));
  if (has_wrapper(route)) return;
  group.methods.push_back(fmt::format(
      "/// <summary>Calls `{}`.</summary>\npublic Call<{}> {}({}) =>\n    _client.Call(Requests.{}({}));\n", route.name,
      result, pascal_case(action_of(route)), parameters, request, join(arguments.parameter_names, ", ")));
}

File csharp_sdk_file(const std::string& name, const std::vector<std::string>& types) {
  return {name + ".cs",
          csharp_file("Change the server's routes, and run scripts/codegen.", "Parlor", join(types, "\n"))};
}

File group_file(const RouteGroup& group, GroupMembers members) {
  const std::string property = fmt::format("private {0} _{2};\n\npublic {0} {1} => _{2} ?? (_{2} = new {0}(this));\n",
                                           group.class_name, group.property, camel_case(group.class_name));
  members.methods.insert(members.methods.begin(), csharp_client_field(group.class_name));
  return csharp_sdk_file(group.class_name,
                         {csharp_block("public sealed partial class Client", property),
                          csharp_block("public sealed partial class " + group.class_name, join(members.methods, "\n")),
                          csharp_block("internal static partial class Requests", join(members.requests, "\n"))});
}

}  // namespace

Files csharp_sdk(const BuiltIn& built_in) {
  std::vector<RouteDescription> routes = built_in.routes;
  // Client.Control writes this one with the game's own type, so that a tick allocates nothing.
  std::erase_if(routes, [](const RouteDescription& route) { return route.name == "room.control"; });
  const std::vector<Module> modules = modules_of(with_sdk_types(std::move(routes), csharp_sdk_types()));
  CSharpTypes types(declarations_of(routes_of(modules)), {.is_in_sdk = true});

  std::map<RouteGroup, GroupMembers> groups;
  for (const Module& module : modules) {
    GroupMembers& group = groups[group_of(module)];
    for (const RouteDescription& route : module.routes) {
      if (route.is_notify) {
        add_notify(group, types, route);
      } else {
        add_call(group, types, route);
      }
    }
  }
  Files files;
  for (const auto& [group, members] : groups) files.push_back(group_file(group, members));

  std::vector<std::string> declared = types.declare_all();
  declared.push_back(csharp_block("internal static class Wire", types.codecs()));
  files.push_back(csharp_sdk_file("RouteTypes", declared));
  return files;
}

}  // namespace parlor::codegen
