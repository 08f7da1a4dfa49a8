#include "services/ratings/ratings.h"

#include <algorithm>
#include <cmath>

#include "base/text.h"
#include "services/player_lock.h"
#include "services/players/accounts.h"
#include "services/players/players.h"
#include "services/ratings/weng_lin.h"

namespace parlor::services::ratings {
namespace {

using journal::Participant;
using store::Row;
using store::Sql;
using weng_lin::Competitor;
using weng_lin::Skill;

constexpr double stored_unit = 1e-9;  // Whole numbers are stored, since they read back the same from either database.
constexpr double points_per_mu = 40;
constexpr std::int64_t max_matches_of_a_lineup = 3;
constexpr Millis lineup_period_ms = 86'400'000;

const store::Table ratings_table{
    "parlor_ratings", {"player", "game"}, {"name", "mu", "sigma", "rating", "last_change"}};
const store::Table lineups_table{"parlor_lineups", {"player", "lineup", "journal"}, {"finished_at"}};

struct Rated {
  Skill skill{};
  std::optional<std::int64_t> rating{};
};

Rated load(Sql& sql, std::string_view game, std::string_view player) {
  Rated found;
  sql.each("SELECT mu, sigma, rating FROM parlor_ratings WHERE player = ? AND game = ?", {player, game},
           [&](const Row& row) {
             const auto real = [&](int column) { return static_cast<double>(row.integer(column)) * stored_unit; };
             found = {{real(0), real(1)}, row.integer(2)};
           });
  return found;
}

void lock_counts(Sql& sql, std::string_view game) { sql.lock("rating counts of " + std::string(game)); }

/// The counts of a game must be locked.
void count(Sql& sql, std::string_view game, std::int64_t rating, std::int64_t change) {
  if (sql.run("UPDATE parlor_rating_counts SET players = players + ? WHERE game = ? AND rating = ?",
              {change, game, rating}) == 0) {
    sql.run("INSERT INTO parlor_rating_counts (game, rating, players) VALUES (?, ?, ?)", {game, rating, change});
  }
}

void save(Sql& sql, std::string_view game, const Participant& who, const Rated& before, Skill after) {
  const auto whole = [](double real) -> std::int64_t { return std::llround(real); };
  const std::int64_t rating = first_rating + whole(points_per_mu * after.mu);
  // A guest may have registered since it sat down.
  const std::optional<players::Account> account = players::find_by_player(sql, who.player);
  const std::string& name = account ? account->name : who.name;

  sql.upsert(ratings_table, {who.player, game, name, whole(after.mu / stored_unit), whole(after.sigma / stored_unit),
                             rating, rating - before.rating.value_or(first_rating)});
  if (before.rating) count(sql, game, *before.rating, -1);
  count(sql, game, rating, 1);
}

/// Each side meets every other. Those meetings count as one match together, or else a race of twenty would move a
/// rating as far as nineteen duels.
std::vector<Skill> rate_sides(const std::vector<Competitor>& competitors) {
  std::set<int> sides;
  for (const Competitor& competitor : competitors) sides.insert(competitor.team);
  return weng_lin::rate(competitors, 1.0 / static_cast<double>(std::max<std::size_t>(sides.size(), 2) - 1));
}

/// Returns the skill that this competitor would have if its team had come last.
Skill rate_as_loser(std::vector<Competitor> competitors, std::size_t index) {
  const int team = competitors[index].team;
  for (Competitor& competitor : competitors) {
    if (competitor.team == team) competitor.place = INT32_MAX;
  }
  return rate_sides(competitors)[index];
}

}  // namespace

std::optional<Rating> find_rating_with_change(Sql& sql, std::string_view game, std::string_view player) {
  std::optional<Rating> found;
  sql.each("SELECT rating, last_change FROM parlor_ratings WHERE player = ? AND game = ?", {player, game},
           [&](const Row& row) { found = {row.integer(0), row.integer(1)}; });
  return found;
}

std::optional<std::int64_t> find_rating(Sql& sql, std::string_view game, std::string_view player) {
  return load(sql, game, player).rating;
}

void rate_match(Sql& sql, std::string_view game, const std::vector<Participant>& participants) {
  for (const Participant& who : participants) lock_player(sql, who.player);
  lock_counts(sql, game);

  std::vector<Rated> before;
  std::vector<Competitor> competitors;
  for (const Participant& who : participants)
    competitors.push_back({before.emplace_back(load(sql, game, who.player)).skill, who.side, who.place});
  const std::vector<Skill> after = rate_sides(competitors);
  for (std::size_t index = 0; index < participants.size(); ++index) {
    const Participant& who = participants[index];
    if (players::was_deleted(sql, who.player)) continue;
    save(sql, game, who, before[index], who.quit ? rate_as_loser(competitors, index) : after[index]);
  }
}

void delete_ratings(Sql& sql, std::string_view player) {
  std::vector<std::pair<std::string, std::int64_t>> ratings;
  sql.each("SELECT game, rating FROM parlor_ratings WHERE player = ?", {player},
           [&](const Row& row) { ratings.emplace_back(row.text(0), row.integer(1)); });
  for (const auto& [game, rating] : ratings) {
    lock_counts(sql, game);
    count(sql, game, rating, -1);
  }
  sql.run("DELETE FROM parlor_ratings WHERE player = ?", {player});
}

std::string lineup_of(std::vector<std::string> players) {
  std::ranges::sort(players);
  return digest(encode(players).encoded());
}

void add_lineup(Sql& sql, const journal::MatchEnded& match) {
  std::vector<std::string> players = match.lineup;
  if (players.empty()) {
    for (const Participant& who : match.participants) players.push_back(who.player);
  }
  const std::string lineup = lineup_of(players);
  for (const std::string& player : players) {
    sql.upsert(lineups_table, {player, lineup, match.journal, match.finished_at});
  }
}

std::vector<std::string> find_spent_lineups(Sql& sql, std::string_view player, Millis now) {
  return sql.texts(
      "SELECT lineup FROM parlor_lineups WHERE player = ? AND finished_at > ? GROUP BY lineup HAVING COUNT(*) >= ?",
      {player, now - lineup_period_ms, max_matches_of_a_lineup});
}

bool delete_old_lineups(Sql& sql, Millis now) {
  const std::optional<Millis> last =
      sql.number("SELECT finished_at FROM parlor_lineups WHERE finished_at < ? ORDER BY finished_at LIMIT 500",
                 {now - lineup_period_ms});
  if (last) sql.run("DELETE FROM parlor_lineups WHERE finished_at <= ?", {*last});
  return last.has_value();
}

}  // namespace parlor::services::ratings
