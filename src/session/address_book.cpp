#include "session/address_book.h"

#include "session/session.h"

namespace parlor::session {

void AddressBook::add(Session& session) {
  if (!session.identity()) return;
  ByPlayer& sessions = by_dialect_[session.dialect()];
  sessions.erase(session.identity()->who.player);  // its key points into the session that is being replaced
  sessions.emplace(session.identity()->who.player, &session);
}

void AddressBook::remove(const Session& session) {
  if (!session.identity()) return;
  ByPlayer& sessions = by_dialect_[session.dialect()];
  const auto found = sessions.find(session.identity()->who.player);
  if (found != sessions.end() && found->second == &session) sessions.erase(found);
}

Session* AddressBook::find(std::string_view player) const {
  for (const auto& [dialect, sessions] : by_dialect_) {
    if (const auto found = sessions.find(player); found != sessions.end() && !found->second->evicted())
      return found->second;
  }
  return nullptr;
}

std::size_t AddressBook::deliver(const author::Mail& mail) const {
  const auto listed = by_dialect_.find(mail.dialect);
  if (listed == by_dialect_.end()) return 0;
  const ByPlayer& sessions = listed->second;
  const auto notice = std::make_shared<const Notice>(mail.notice);
  if (!mail.players) {
    for (const auto& [player, session] : sessions) {
      if (player != mail.except) session->notify(notice);
    }
    return sessions.size();
  }
  std::size_t receivers = 0;
  for (const std::string& player : *mail.players) {
    const auto found = sessions.find(player);
    if (found == sessions.end()) continue;
    found->second->notify(notice);
    ++receivers;
  }
  return receivers;
}

}  // namespace parlor::session
