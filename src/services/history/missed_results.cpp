#include "services/history/missed_results.h"

#include <algorithm>

#include "services/player_lock.h"
#include "services/players/players.h"
#include "store/sealed.h"

namespace parlor::services::history {
namespace {

const store::Table missed_results_table{"parlor_missed_results", {"player", "journal"}, {}};

struct TellResults {
  static constexpr std::string_view name = "results";
  std::string player;
};
PARLOR_FIELDS(TellResults, player)

/// Returns the newest few, oldest first.
std::vector<MatchEnd> find_missed_results(store::Sql& sql, const std::string& player) {
  std::vector<MatchEnd> results;
  for (const std::string& sealed :
       sql.texts("SELECT m.summary FROM parlor_missed_results r JOIN parlor_matches m ON m.journal = r.journal "
                 "WHERE r.player = ? ORDER BY r.journal DESC LIMIT 16",
                 {player})) {
    const auto match = decode<MatchSummary>(store::unseal(sealed), Missing::keep_default);
    const auto seat = std::ranges::find(match.players, player, &Player::player) - match.players.begin();
    results.push_back({match.room, match.game, match.match, static_cast<Seat>(seat), match.result, match.rated});
  }
  std::ranges::reverse(results);
  return results;
}

void forget_results(store::Sql& sql, const std::string& player, const std::vector<MatchEnd>& results) {
  for (const MatchEnd& end : results) {
    sql.run(
        "DELETE FROM parlor_missed_results WHERE player = ? AND journal = (SELECT journal FROM parlor_matches WHERE id "
        "= ?)",
        {player, end.match_id.value()});
  }
}

void tell_missed_results(LoopContext& context, const session::Session& session) {
  if (!session.identity() || !session.can_resume()) return;  // No dialect could tell them, so they are kept.
  const std::string player = session.identity()->who.player;
  const auto find = [player](store::Sql& sql) { return find_missed_results(sql, player); };
  context.outbox.read_after_results(
      find, [&context, player, id = session.id()](const std::optional<std::vector<MatchEnd>>& results) {
        session::Session* asker = context.sessions.find(id);
        if (!results || results->empty() || !asker || !asker->linked()) return;
        if (!asker->identity() || asker->identity()->who.player != player) return;
        for (const MatchEnd& end : *results) asker->notify(make_notice(Topic::result, encode(end)));
        context.db.run(
            store::Lane::service, [player, results](store::Sql& sql) { forget_results(sql, player, *results); },
            [](bool) {});
      });
}

}  // namespace

void keep_missed_result(store::Sql& sql, const journal::ResultMissed& missed) {
  const std::optional<std::int64_t> journal =
      sql.number("SELECT journal FROM parlor_matches WHERE id = ?", {missed.match});
  if (!journal) return;
  for (const std::string& player : missed.players) {
    lock_player(sql, player);
    if (!players::was_deleted(sql, player)) sql.upsert(missed_results_table, {player, *journal});
  }
}

void tell_missed_results_on(LoopContext& context) {
  context.sessions.on_resync([&context](const session::Session& session) { tell_missed_results(context, session); });
  context.rooms.on_announced([&context](const std::vector<std::string>& quitters) {
    for (const std::string& player : quitters) context.messenger.send_all(TellResults{player});
  });
  context.messenger.on<TellResults>([&context](const TellResults& message, const cluster::Envelope&) {
    if (const session::Session* session = context.sessions.players().find(message.player))
      tell_missed_results(context, *session);
  });
}

}  // namespace parlor::services::history
