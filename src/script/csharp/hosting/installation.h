// Finds .NET on this machine: in DOTNET_ROOT if that is set, and otherwise on the PATH or in the usual folders. Each
// function throws BadValue, which says what to install.
#pragma once

#include <filesystem>

namespace parlor::script::csharp {

struct DotnetRuntime {
  std::filesystem::path root;
  std::filesystem::path hostfxr;  // This library starts the runtime.
};
DotnetRuntime find_runtime();

struct DotnetSdk {
  std::filesystem::path program;
  std::filesystem::path roslyn;     // This folder has the compiler.
  std::filesystem::path libraries;  // This folder has the reference assemblies.
};
DotnetSdk find_sdk();

}  // namespace parlor::script::csharp
