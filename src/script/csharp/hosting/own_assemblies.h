// Parlor's own C# is built into the program as source. These functions compile it on first use, into the user's cache.
// Each throws BadValue.
#pragma once

#include <filesystem>

namespace parlor::script::csharp {

inline constexpr const char* host_assembly = "Parlor.dll";
inline constexpr const char* host_settings = "Parlor.runtimeconfig.json";

/// Returns the name of the folder with the host's files. It differs for each version of the source.
std::string host_folder_name();

/// Returns the folder that has `host_assembly` and `host_settings`.
std::filesystem::path cached_host();

/// Returns the assembly that compiles games.
std::filesystem::path cached_compiler();

}  // namespace parlor::script::csharp
