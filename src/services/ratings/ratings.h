// Ratings, and a count of the players at each rating. A rank is a sum over those counts, so its cost does not grow with
// the number of players.
#pragma once

#include "journal/outbox.h"

namespace parlor::services::ratings {

inline constexpr std::int64_t first_rating = 1500;

struct Rating {
  std::int64_t points = 0;
  std::int64_t last_change = 0;
};

std::optional<Rating> find_rating_with_change(store::Sql& sql, std::string_view game, std::string_view player);
std::optional<std::int64_t> find_rating(store::Sql& sql, std::string_view game, std::string_view player);
void rate_match(store::Sql& sql, std::string_view game, const std::vector<journal::Participant>& participants);
void delete_ratings(store::Sql& sql, std::string_view player);

// A lineup is a set of players. It has at most three rated matches in a day, so that friends cannot trade wins.
std::string lineup_of(std::vector<std::string> players);
void add_lineup(store::Sql& sql, const journal::MatchEnded& match);
/// Returns the lineups with this player that have had their three matches.
std::vector<std::string> find_spent_lineups(store::Sql& sql, std::string_view player, Millis now);
/// Deletes some that are over a day old, and returns whether there may be more.
bool delete_old_lineups(store::Sql& sql, Millis now);

}  // namespace parlor::services::ratings
