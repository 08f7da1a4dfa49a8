#include "cli/unity_files.h"

#include "base/log.h"
#include "base/whole_file.h"
#include "cli/codegen/codegen.h"
#include "script/csharp/hosting/own_assemblies.h"

namespace parlor::cli {
namespace {

constexpr const char* rules_file = "Serializers.cs";
constexpr const char* calls_file = "Calls.cs";

std::string calls_code(const Routes& routes) {
  std::vector<RouteDescription> descriptions;
  for (const Routes::CallRoute& call : routes.calls) descriptions.push_back({call.name, call.args, call.result});
  std::vector<codegen::Module> modules = codegen::modules_of(descriptions);
  if (modules.empty()) return "";
  for (const std::string& note : codegen::drop_unusable_types(modules.front())) log::warning("{}", note);
  return codegen::csharp_module(modules.front()).text;
}

/// Unity ignores a folder whose name starts with a dot.
void write_editor_files(const std::filesystem::path& folder) {
  for (const char* name : {"Parlor.dll", "Parlor.xml"})
    write_whole_file(folder / ".parlor" / name, read_whole_file(script::csharp::cached_host() / name));
  write_whole_file(folder / ".parlor" / ".gitignore", "*\n");
}

}  // namespace

std::vector<std::filesystem::path> write_unity_files(const script::GameFolder& folder,
                                                     const script::LoadedFolder& loaded) {
  std::vector<std::filesystem::path> changed;
  for (const File& file : Files{{rules_file, loaded.client_code}, {calls_file, calls_code(loaded.routes)}}) {
    const std::filesystem::path path = folder.path / script::generated_folder / file.name;
    // A file that is no longer needed is emptied and not deleted, so that Unity's record of it stays valid.
    if (file.text.empty() && !std::filesystem::exists(path)) continue;
    if (write_whole_file(path, file.text)) changed.push_back(path);
  }
  write_editor_files(folder.path);
  return changed;
}

}  // namespace parlor::cli
