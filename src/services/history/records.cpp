#include "services/history/records.h"

#include "protocol/refusals.h"
#include "services/players/accounts.h"
#include "services/players/players.h"
#include "services/ratings/ratings.h"
#include "store/sealed.h"

namespace parlor::services::history {
namespace {

constexpr std::size_t page_bytes = 48 << 10;  // A page, with the item that fills it, has to fit a frame as JSON.

/// A summary that was stored in format 5 does not say who was a guest.
MatchSummary read_summary(store::Sql& sql, std::string_view sealed) {
  const Node stored = store::unseal(sealed);
  auto summary = decode<MatchSummary>(stored, Missing::keep_default);
  if (summary.players.empty() || stored.find("players")->items().next().find("guest")) return summary;
  for (Player& who : summary.players) players::mark_if_guest(sql, who);
  return summary;
}

}  // namespace

OrRefusal<Profile> find_profile(store::Sql& sql, const std::string& player,
                                const std::optional<std::string>& guest_name) {
  Profile profile{player, guest_name};
  if (const std::optional<players::Account> account = players::find_by_player(sql, player)) {
    profile.name = account->name;
    profile.guest = account->is_guest();
  }
  sql.each("SELECT game, played, won FROM parlor_stats WHERE player = ? ORDER BY game", {player},
           [&](const store::Row& row) {
             profile.games.push_back({row.text(0), static_cast<int>(row.integer(1)), static_cast<int>(row.integer(2))});
           });
  for (GameRecord& record : profile.games) {
    const std::optional<ratings::Rating> rating = ratings::find_rating_with_change(sql, record.game, player);
    if (!rating) continue;
    record.rating = static_cast<int>(rating->points);
    record.change = static_cast<int>(rating->last_change);
  }
  if (!profile.name && profile.games.empty()) return Refusal{"no_such_player", "nothing is known of that player"};
  return profile;
}

OrRefusal<History> find_history(store::Sql& sql, const std::string& player, const HistoryArgs& args) {
  constexpr int default_limit = 20;
  constexpr int max_limit = 100;
  const int limit = args.limit.value_or(default_limit);
  if (limit < 1 || limit > max_limit) return bad_argument("limit: expected 1 to 100");

  const std::int64_t before =
      args.after ? sql.number("SELECT journal FROM parlor_matches WHERE id = ?", {*args.after}).value_or(0) : INT64_MAX;
  const std::vector<std::string> summaries = sql.texts(
      "SELECT m.summary FROM parlor_history h JOIN parlor_matches m ON m.journal = h.journal "
      "WHERE h.player = ? AND h.journal < ? ORDER BY h.journal DESC LIMIT ?",
      {player, before, limit + 1});

  History page;
  std::size_t bytes = 0;
  for (const std::string& sealed : summaries) {
    if (std::ssize(page.matches) == limit || bytes >= page_bytes) {
      page.next = page.matches.back().match;
      break;
    }
    page.matches.push_back(read_summary(sql, sealed));
    bytes += sealed.size();
  }
  return page;
}

OrRefusal<ReplayPage> find_replay(store::Sql& sql, const ReplayArgs& args) {
  constexpr std::int64_t steps_per_page = 200;
  const std::optional<store::StoredMatch> match = store::find_match(sql, args.match);
  if (!match) return Refusal{"no_such_match", "no finished match has that id"};

  ReplayPage page{read_summary(sql, match->sealed_summary), {}, {}};
  std::size_t bytes = 0;
  const std::int64_t from = std::max<std::int64_t>(args.from.value_or(0), 0);
  for (const store::Entry& entry : store::load_replay_steps(sql, match->journal, from, steps_per_page + 1)) {
    if (std::ssize(page.steps) == steps_per_page || bytes >= page_bytes) {
      page.next = entry.seq;
      break;
    }
    page.steps.push_back(decode<journal::ReplayStep>(store::unseal(entry.sealed_frame)));
    bytes += entry.sealed_frame.size();
  }
  return page;
}

}  // namespace parlor::services::history
