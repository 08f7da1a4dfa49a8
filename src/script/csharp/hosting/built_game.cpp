#include "script/csharp/hosting/built_game.h"

#include "base/whole_file.h"
#include "script/csharp/csharp_rules.h"
#include "script/csharp/hosting/own_assemblies.h"
#include "script/csharp/hosting/runtime.h"

namespace parlor::script::csharp {

Files built_game(std::string assembly) {
  Files files;
  for (const char* name : {host_assembly, host_settings})
    files.push_back({host_folder_name() + "/" + name, read_whole_file(cached_host() / name)});
  files.push_back({assembly_file, std::move(assembly)});
  return files;
}

void start_runtime_for(const std::filesystem::path& built_game) {
  const std::filesystem::path host = built_game / host_folder_name();
  if (!std::filesystem::exists(host / host_assembly)) {
    throw BadValue(
        "it lacks " + host_folder_name() +
        ", so another version of Parlor has built it, or it was not copied whole. Run `parlor build` again.");
  }
  start_runtime(host);
}

}  // namespace parlor::script::csharp
