// How a player who was away learns how a match ended, once its room can no longer say.
#include "journal/journal.h"
#include "session/sessions.h"
#include "store/sealed.h"

namespace parlor::session {
namespace {

std::vector<MatchEnd> find_missed_results(store::Sql& sql, const std::string& player) {
  std::vector<MatchEnd> results;
  for (const std::string& sealed : store::find_missed_results(sql, player)) {
    const auto match = decode<journal::MatchSummary>(store::unseal(sealed), Missing::keep_default);
    const auto seat = std::ranges::find(match.players, player, &Player::player) - match.players.begin();
    results.push_back({match.room, match.game, match.match, static_cast<Seat>(seat), match.result, match.rated});
  }
  return results;
}

}  // namespace

void Sessions::tell_missed_results(const Session& session) {
  if (!session.identity() || !session.can_resume()) return;  // no dialect could tell them, so they are kept
  const std::string player = session.identity()->who.player;
  const auto results = std::make_shared<std::vector<MatchEnd>>();
  const auto tell = [this, results, player, id = session.id()](bool) {
    Session* asker = find(id);
    if (!asker || !asker->linked() || !asker->identity() || asker->identity()->who.player != player) return;
    for (const MatchEnd& end : *results) {
      asker->notify(make_notice(Topic::result, encode(end)));
      db_.write([player, match = *end.match_id](store::Sql& sql) { store::delete_missed_result(sql, player, match); });
    }
  };
  db_.read([results, player](store::Sql& sql) { *results = find_missed_results(sql, player); }, tell);
}

}  // namespace parlor::session
