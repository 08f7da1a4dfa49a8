#include "script/csharp/hosting/installation.h"

#include <fmt/format.h>

#include <array>
#include <optional>
#include <sstream>

#include "parlor/data.h"
#include "platform/process.h"
#include "platform/programs.h"

namespace parlor::script::csharp {
namespace {

namespace fs = std::filesystem;

constexpr int dotnet_version = 10;

/// Returns the subfolder whose name is the highest version, such as "10.0.12", from `least` to `most` at its start.
std::optional<fs::path> newest_in(const fs::path& folder, int least = dotnet_version, int most = dotnet_version) {
  std::optional<fs::path> newest;
  std::array<int, 3> highest{};
  std::error_code is_missing;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, is_missing)) {
    std::array<int, 3> version{};
    char dot = 0;
    std::istringstream(entry.path().filename().string()) >> version[0] >> dot >> version[1] >> dot >> version[2];
    if (version[0] < least || version[0] > most || version < highest) continue;
    highest = version;
    newest = entry.path();
  }
  return newest;
}

std::vector<fs::path> possible_roots() {
  if (const std::string chosen = platform::environment_variable("DOTNET_ROOT"); !chosen.empty())
    return {fs::absolute(chosen)};
  std::vector<fs::path> roots;
  for (const fs::path& folder : platform::program_folders()) {
    std::error_code is_missing;
    const fs::path program = fs::canonical(folder / platform::program_file("dotnet"), is_missing);
    if (!is_missing) roots.push_back(program.parent_path());
  }
  for (const fs::path& folder : platform::usual_dotnet_folders()) roots.push_back(folder);
  return roots;
}

[[noreturn]] void refuse_as_missing(std::string_view need) {
  const std::string chosen = platform::environment_variable("DOTNET_ROOT");
  const std::string cause = chosen.empty() ? "none was found" : "DOTNET_ROOT is " + chosen + ", which has none";
  throw BadValue(
      fmt::format("{}, and {}. Install it from https://dot.net, or set DOTNET_ROOT to its folder.", need, cause));
}

std::optional<fs::path> libraries_in(const fs::path& root) {
  return newest_in(root / "shared" / "Microsoft.NETCore.App");
}

}  // namespace

DotnetRuntime find_runtime() {
  for (const fs::path& root : possible_roots()) {
    // A later hostfxr starts earlier runtimes too.
    const std::optional<fs::path> host = newest_in(root / "host" / "fxr", dotnet_version, INT_MAX);
    if (host && libraries_in(root)) return {root, *host / platform::library_file("hostfxr")};
  }
  refuse_as_missing("a built C# game needs the .NET 10 runtime");
}

DotnetSdk find_sdk() {
  for (const fs::path& root : possible_roots()) {
    const std::optional<fs::path> sdk = newest_in(root / "sdk");
    const std::optional<fs::path> libraries = newest_in(root / "packs" / "Microsoft.NETCore.App.Ref");
    if (sdk && libraries)
      return {root / platform::program_file("dotnet"), *sdk / "Roslyn" / "bincore", *libraries / "ref" / "net10.0"};
  }
  refuse_as_missing("compiling a C# game needs the .NET 10 SDK");
}

}  // namespace parlor::script::csharp
