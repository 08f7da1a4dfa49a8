#include "account/records.h"

#include "account/accounts.h"
#include "journal/recovery.h"
#include "protocol/refusals.h"
#include "store/player_tables.h"
#include "store/sealed.h"

namespace parlor::account {
namespace {

using store::Row;
using store::Sql;

constexpr int default_history_limit = 20;
constexpr int max_history_limit = 100;
constexpr std::int64_t steps_per_page = 200;
constexpr std::size_t page_bytes = 48 << 10;  // so that a page, with the item that fills it, fits a frame as JSON

struct GameCounts {
  std::string game;
  std::int64_t played = 0;
  std::int64_t won = 0;
  std::optional<std::int64_t> rating{};
  std::optional<std::int64_t> change{};
};
PARLOR_FIELDS(GameCounts, game, played, won, rating, change)

struct Profile {
  std::string player;
  std::optional<std::string> name;
  bool guest = true;
  std::vector<GameCounts> games{};
};
PARLOR_FIELDS(Profile, player, name, guest, games)

struct HistoryPage {
  std::vector<Data> matches;
  std::optional<std::string> next;
};
PARLOR_FIELDS(HistoryPage, matches, next)

struct ReplayPage : journal::MatchSummary {
  std::vector<Data> steps;
  std::optional<std::int64_t> next;
};
BOOST_DESCRIBE_STRUCT(ReplayPage, (journal::MatchSummary), (steps, next))

/// One that was stored in format 5 does not say who was a guest.
journal::MatchSummary summary_in(Sql& sql, std::string_view sealed) {
  const Node stored = store::unseal(sealed);
  auto summary = decode<journal::MatchSummary>(stored, Missing::keep_default);
  if (summary.players.empty() || stored.find("players")->items().next().find("guest")) return summary;
  for (Player& who : summary.players) journal::mark_if_guest(sql, who);
  return summary;
}

}  // namespace

Outcome profile(Sql& sql, const std::string& player, const std::optional<std::string>& guest_name) {
  Profile found{player, guest_name};
  if (const std::optional<Account> account = find_by_player(sql, player)) {
    found.name = account->name;
    found.guest = account->is_guest();
  }
  sql.each("SELECT game, played, won FROM parlor_stats WHERE player = ? ORDER BY game", {player},
           [&](const Row& row) { found.games.push_back({row.text(0), row.integer(1), row.integer(2)}); });
  for (GameCounts& counts : found.games) {
    sql.each("SELECT rating, last_change FROM parlor_ratings WHERE player = ? AND game = ?", {player, counts.game},
             [&](const Row& row) { counts.rating = row.integer(0), counts.change = row.integer(1); });
  }
  if (!found.name && found.games.empty())
    return Outcome::refusal({"no_such_player", "nothing is known of that player"});
  return Outcome::of(found);
}

Outcome history(Sql& sql, const HistoryQuery& query) {
  const int limit = query.limit.value_or(default_history_limit);
  if (limit < 1 || limit > max_history_limit) return Outcome::refusal(bad_argument("limit: expected 1 to 100"));
  const std::int64_t before =
      query.after ? sql.number("SELECT journal FROM parlor_matches WHERE id = ?", {*query.after}).value_or(0)
                  : INT64_MAX;

  std::vector<std::string> summaries;
  sql.each(
      "SELECT m.summary FROM parlor_history h JOIN parlor_matches m ON m.journal = h.journal "
      "WHERE h.player = ? AND h.journal < ? ORDER BY h.journal DESC LIMIT ?",
      {query.player.value(), before, limit + 1}, [&](const Row& row) { summaries.push_back(row.text(0)); });

  HistoryPage page;
  std::string last_id;
  std::size_t bytes = 0;
  for (const std::string& sealed : summaries) {
    if (std::ssize(page.matches) == limit || bytes >= page_bytes) {
      page.next = last_id;
      break;
    }
    const journal::MatchSummary summary = summary_in(sql, sealed);
    last_id = summary.match;
    bytes += page.matches.emplace_back(encode(summary)).size();
  }

  return Outcome::of(page);
}

Outcome replay(Sql& sql, const ReplayQuery& query) {
  const std::optional<store::StoredMatch> match = store::find_match(sql, query.match);
  if (!match) return Outcome::refusal({"no_such_match", "no finished match has that id"});
  ReplayPage page{summary_in(sql, match->sealed_summary), {}, {}};
  std::size_t bytes = 0;
  const std::int64_t from = std::max<std::int64_t>(query.from.value_or(0), 0);
  for (const store::Entry& entry : store::load_frames(sql, match->journal, from, steps_per_page + 1)) {
    if (std::ssize(page.steps) == steps_per_page || bytes >= page_bytes) {
      page.next = entry.seq;
      break;
    }
    bytes += page.steps.emplace_back(store::unseal(entry.sealed_frame)).size();
  }
  return Outcome::of(page);
}

}  // namespace parlor::account
