#include "script/games.h"

#include "script/csharp/csharp_routes.h"
#include "script/csharp/csharp_rules.h"
#include "script/csharp/hosting/built_game.h"
#include "script/csharp/hosting/compiler.h"

namespace parlor::script {
namespace {

LoadedFolder load_lua(const GameFolder& folder) {
  LoadedFolder loaded;
  if (folder.has("game.lua")) loaded.rules = lua_rules(folder.name, folder.files);
  if (folder.has("routes.lua")) loaded.routes = lua_routes(folder.name, folder.files);
  return loaded;
}

LoadedFolder load_assembly(const std::string& name, csharp::Compiled compiled) {
  const auto assembly = std::make_shared<const csharp::Assembly>(name, std::move(compiled.assembly));
  return {csharp::csharp_rules(assembly), csharp::csharp_routes(assembly), std::move(compiled.client_code)};
}

}  // namespace

LoadedFolder load_folder(const GameFolder& folder, bool is_for_debugger) {
  if (folder.form == GameFolder::Form::lua) return load_lua(folder);
  if (folder.form == GameFolder::Form::csharp)
    return load_assembly(folder.name, csharp::compile(folder, {.is_for_debugger = is_for_debugger}));
  csharp::start_runtime_for(folder.path);
  return load_assembly(folder.name, {folder.files.front().text, ""});
}

std::shared_ptr<const Rules> stored_rules(std::string name, Files files) {
  if (files.empty() || files.front().name != csharp::assembly_file) return lua_rules(std::move(name), std::move(files));
  // C# is trusted, so a database alone must not make a server run it.
  if (!csharp::has_runtime_started()) throw BadValue("it began under rules in C#, and this server has no game in C#");
  auto rules = csharp::csharp_rules(std::make_shared<const csharp::Assembly>(name, std::move(files.front().text)));
  if (!rules) throw BadValue("its stored assembly has no game");
  return rules;
}

}  // namespace parlor::script
