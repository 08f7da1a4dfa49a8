// Games' data tables on disk, in a subfolder for each game. Both functions throw SetupError.
#pragma once

#include <filesystem>

#include "match/catalog.h"

namespace parlor::cli {

void write_tables(const match::Catalog& games, const std::filesystem::path& folder);
/// A game without a subfolder keeps its own tables. Games get the files as UTF-8, so stored tables need no `encoding`.
match::Catalog with_tables(match::Catalog games, const std::filesystem::path& folder, const std::string& encoding);

}  // namespace parlor::cli
