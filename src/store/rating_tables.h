// Ratings, and a count of the players at each rating. A rank is a sum over those counts, so its cost does not grow with
// the number of players.
#pragma once

#include "store/player_tables.h"

namespace parlor::store {

inline constexpr std::int64_t first_rating = 1500;

std::optional<std::int64_t> find_rating(Sql& sql, std::string_view game, std::string_view player);
void rate_match(Sql& sql, std::string_view game, const std::vector<Participant>& participants);
void delete_ratings(Sql& sql, std::string_view player);

// A lineup is a set of players. It has at most three rated matches in a day, so that friends cannot trade wins.
std::string lineup_of(std::vector<std::string> players);
void add_lineup(Sql& sql, const StoredMatch& match, const std::vector<Participant>& participants);
/// Those with this player in them that have had their three.
std::vector<std::string> find_spent_lineups(Sql& sql, std::string_view player, Millis now);
/// Deletes some that are over a day old. True if there may be more.
bool trim_lineups(Sql& sql, Millis now);

}  // namespace parlor::store
