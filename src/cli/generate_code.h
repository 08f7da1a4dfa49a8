#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "host/content.h"

namespace parlor::cli {

struct CodegenFlags {
  std::string language;            // It is "csharp" or "typescript".
  std::vector<std::string> games;  // These name games and modules. An empty list means all of them.
  std::filesystem::path games_folder;
  std::filesystem::path
      out;           // If it is empty, a game in C# gets its own code, and other files go into the working folder.
  bool sdk = false;  // It writes the SDK's own calls, and nothing else.
};

/// Writes a file for each game, and one for each module of the author's routes. Throws SetupError.
void generate_code(const host::Content& compiled, CodegenFlags flags);

}  // namespace parlor::cli
