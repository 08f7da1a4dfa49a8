#include "session/player_index.h"

#include "session/session.h"

namespace parlor::session {

void PlayerIndex::add(Session& session) {
  if (!session.identity()) return;
  ByPlayer& sessions = by_dialect_[session.policy().dialect];
  sessions.erase(session.identity()->who.player);  // Its key points into the session that is being replaced.
  sessions.emplace(session.identity()->who.player, &session);
}

void PlayerIndex::remove(const Session& session) {
  if (!session.identity()) return;
  ByPlayer& sessions = by_dialect_[session.policy().dialect];
  const auto found = sessions.find(session.identity()->who.player);
  if (found != sessions.end() && found->second == &session) sessions.erase(found);
}

Session* PlayerIndex::find(std::string_view player) const {
  for (const auto& [dialect, sessions] : by_dialect_) {
    const auto found = sessions.find(player);
    if (found != sessions.end() && !found->second->evicted()) return found->second;
  }
  return nullptr;
}

const PlayerIndex::ByPlayer& PlayerIndex::of_dialect(std::string_view dialect) const {
  static const ByPlayer none;
  const auto found = by_dialect_.find(dialect);
  return found == by_dialect_.end() ? none : found->second;
}

}  // namespace parlor::session
