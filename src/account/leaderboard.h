// Players in order of rating. These run off the loops.
#pragma once

#include "room/session_sender.h"
#include "store/sql.h"

namespace parlor::account {

struct BoardQuery {
  std::string game;
  std::optional<std::string> player{};
  std::optional<int> limit{};
};
PARLOR_FIELDS(BoardQuery, game, player, limit)

/// The ranks around `query.player`, or without one the top.
Outcome leaderboard(store::Sql& sql, const BoardQuery& query);

}  // namespace parlor::account
