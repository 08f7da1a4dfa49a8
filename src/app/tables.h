// Games' data tables on disk, in a subfolder for each game. Both functions throw SetupError.
#pragma once

#include <filesystem>

#include "room/catalog.h"

namespace parlor::app {

void write_tables(const room::Catalog& games, const std::filesystem::path& folder);
/// A game without a subfolder keeps its own. Games get the files as UTF-8, so what is stored needs no `encoding`.
room::Catalog with_tables(room::Catalog games, const std::filesystem::path& folder, const std::string& encoding);

}  // namespace parlor::app
