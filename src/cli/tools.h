// Commands that work on a database, whether or not a server is using it. Each throws with the cause.
#pragma once

#include "match/catalog.h"
#include "store/connect.h"

namespace parlor::cli {

void back_up(const store::Location& location, const std::filesystem::path& destination);
void check_replay(const store::Location& location, const match::Catalog& games, const std::string& match_id);

}  // namespace parlor::cli
