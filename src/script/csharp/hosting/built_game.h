// The form of a C# game that `parlor build` writes, which runs with .NET's runtime alone.
#pragma once

#include "script/folder.h"

namespace parlor::script::csharp {

/// Returns the files of a built game: its assembly, and Parlor's own C#, which a server cannot compile without the SDK.
Files built_game(std::string assembly);

/// Starts .NET for the built game in that folder, unless it has started. Throws BadValue.
void start_runtime_for(const std::filesystem::path& built_game);

}  // namespace parlor::script::csharp
