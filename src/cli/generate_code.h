#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "match/catalog.h"

namespace parlor::cli {

struct CodegenFlags {
  std::string language;            // "csharp" or "typescript"
  std::vector<std::string> games;  // none is all
  std::filesystem::path lua_games;
  std::filesystem::path out = ".";
};

/// Writes a file for each game. Throws with the cause.
void generate_code(const match::Catalog& games, const CodegenFlags& flags);

}  // namespace parlor::cli
