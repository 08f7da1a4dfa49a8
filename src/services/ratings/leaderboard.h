// Players in order of rating.
#pragma once

#include "protocol/outcome.h"
#include "store/sql.h"

namespace parlor::services::ratings {

struct BoardQuery {
  std::string game;
  std::optional<std::string> player{};
  std::optional<int> limit{};
};
PARLOR_FIELDS(BoardQuery, game, player, limit)

struct LeaderboardEntry {
  int rank = 0;
  std::string player;
  std::string name;
  int rating = 0;
  int change = 0;
  bool guest = false;  // A guest may have any name, an account's too.
};
PARLOR_FIELDS(LeaderboardEntry, rank, player, name, rating, change, guest)

struct Leaderboard {
  std::vector<LeaderboardEntry> entries;
};
PARLOR_FIELDS(Leaderboard, entries)

/// Returns the ranks around `query.player`, or without one the top.
OrRefusal<Leaderboard> leaderboard(store::Sql& sql, const BoardQuery& query);

}  // namespace parlor::services::ratings
