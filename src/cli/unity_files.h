// What Parlor writes into the folder of a game in C#, for Unity and for an editor.
#pragma once

#include "script/games.h"

namespace parlor::cli {

/// Writes the generated code, and the assembly that the folder's project file refers to. Returns the generated files
/// that have changed. Throws BadValue.
std::vector<std::filesystem::path> write_unity_files(const script::GameFolder& folder,
                                                     const script::LoadedFolder& loaded);

}  // namespace parlor::cli
