#include "services/ratings/leaderboard.h"

#include <algorithm>

#include "protocol/refusals.h"
#include "services/ratings/ratings.h"

namespace parlor::services::ratings {
namespace {

using store::Row;
using store::Sql;

constexpr int default_limit = 20;
constexpr int max_limit = 100;

void append(std::vector<LeaderboardEntry>& entries, Sql& sql, const std::string& rest_of_query, store::Params params) {
  sql.each(
      "SELECT player, name, rating, last_change, NOT EXISTS (SELECT 1 FROM parlor_accounts a WHERE a.player = "
      "r.player AND a.password_hash <> '') "
      "FROM parlor_ratings r WHERE game = ? AND " +
          rest_of_query,
      params, [&](const Row& row) {
        entries.push_back({.player = row.text(0),
                           .name = row.text(1),
                           .rating = static_cast<int>(row.integer(2)),
                           .change = static_cast<int>(row.integer(3)),
                           .guest = row.integer(4) != 0});
      });
}

/// The board is in descending order of rating, then player. Each way takes two queries, since the databases agree on no
/// single condition that both turn into one range of the index.
std::vector<LeaderboardEntry> down_from(Sql& sql, const std::string& game, std::int64_t rating,
                                        const std::string& player, std::int64_t limit) {
  std::vector<LeaderboardEntry> entries;
  append(entries, sql, "rating = ? AND player <= ? ORDER BY player DESC LIMIT ?", {game, rating, player, limit});
  append(entries, sql, "rating < ? ORDER BY rating DESC, player DESC LIMIT ?",
         {game, rating, limit - std::ssize(entries)});
  return entries;
}

std::vector<LeaderboardEntry> above(Sql& sql, const std::string& game, std::int64_t rating, const std::string& player,
                                    std::int64_t limit) {
  std::vector<LeaderboardEntry> entries;
  append(entries, sql, "rating = ? AND player > ? ORDER BY player LIMIT ?", {game, rating, player, limit});
  append(entries, sql, "rating > ? ORDER BY rating, player LIMIT ?", {game, rating, limit - std::ssize(entries)});
  std::ranges::reverse(entries);
  return entries;
}

/// The entries are consecutive, so only the first two ratings need a sum: the first may have players who are not shown.
void add_ranks(Sql& sql, const std::string& game, std::vector<LeaderboardEntry>& entries) {
  const auto rank_of = [&](const LeaderboardEntry& entry) {
    const std::optional<std::int64_t> better =
        sql.number("SELECT CAST(SUM(players) AS SIGNED) FROM parlor_rating_counts WHERE game = ? AND rating > ?",
                   {game, entry.rating});
    return 1 + static_cast<int>(better.value_or(0));
  };
  std::size_t first_of_rating = 0;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    const LeaderboardEntry& leader = entries[first_of_rating];
    if (index > 0 && entries[index].rating == leader.rating) {
      entries[index].rank = leader.rank;
      continue;
    }
    entries[index].rank =
        first_of_rating == 0 ? rank_of(entries[index]) : leader.rank + static_cast<int>(index - first_of_rating);
    first_of_rating = index;
  }
}

}  // namespace

OrRefusal<Leaderboard> leaderboard(Sql& sql, const BoardQuery& query) {
  const int limit = query.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return bad_argument("limit: expected 1 to 100");
  const std::optional<std::int64_t> rating = query.player ? find_rating(sql, query.game, *query.player) : INT64_MAX;
  if (!rating) return Refusal{"no_such_player", "that player has no rating in this game"};

  const std::string player = query.player.value_or("");
  Leaderboard board{above(sql, query.game, *rating, player, limit / 2)};
  std::ranges::move(down_from(sql, query.game, *rating, player, limit - std::ssize(board.entries)),
                    std::back_inserter(board.entries));
  add_ranks(sql, query.game, board.entries);
  return board;
}

}  // namespace parlor::services::ratings
