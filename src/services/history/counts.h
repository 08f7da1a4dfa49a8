// How many matches of each game a player has played and won.
#pragma once

#include "parlor/fields.h"
#include "store/sql.h"

namespace parlor::services::history {

struct Counts {
  std::int64_t played = 0;
  std::int64_t won = 0;
};
PARLOR_FIELDS(Counts, played, won)

Counts find_counts(store::Sql& sql, std::string_view player, std::string_view game);
/// The player must be locked.
void add_counts(store::Sql& sql, std::string_view player, std::string_view game, Counts more);

}  // namespace parlor::services::history
