#include "session/sessions.h"

#include <algorithm>

#include "base/text.h"
#include "store/sealed.h"

namespace parlor::session {

Sessions::Sessions(cluster::Messenger& messenger, net::PerLoop<Sessions>& peers, room::Rooms& rooms,
                   store::DbClient& db, SessionLimits limits, Random entropy)
    : messenger_(messenger), peers_(peers), rooms_(rooms), db_(db), limits_(limits), entropy_(entropy) {
  peers.add(messenger.loop(), *this);
  register_messages();
  register_handovers();
  messenger.on_change([this](const cluster::MapChange& change) { follow(change); });
}

void Sessions::follow(const cluster::MapChange& change) {
  const auto is_with_lost_node = [&](const auto& entry) { return !change.after.find(entry.first.node); };
  std::erase_if(last_sent_, is_with_lost_node);
  std::erase_if(last_heard_, is_with_lost_node);
  for (const auto& [id, session] : sessions_) session->follow(change);

  const auto has_gone = [&](const cluster::NodeInfo& node) { return !change.after.find(node.id); };
  if (messenger_.loop().index() == 0 && std::ranges::any_of(change.before.nodes, has_gone)) evict_replaced();
}

void Sessions::resync(const Session& session) const {
  for (const Listener& listener : resync_listeners_) listener(session);
}

std::optional<Sessions::Opened> Sessions::open(const FrontendPolicy& policy) {
  constexpr std::size_t token_bytes = 24;
  if (std::cmp_greater_equal(sessions_.size() * peers_.size(), limits_.max_sessions)) return std::nullopt;
  for (;;) {
    std::string token = random_text(entropy_, token_bytes);
    const TokenHash hash = TokenHash::of(token);
    if (home_of(hash) == messenger_.loop().index() && !find(hash.id))
      return Opened{add(hash, policy), std::move(token)};
  }
}

Session& Sessions::add(const TokenHash& token, const FrontendPolicy& policy) {
  return *sessions_.try_emplace(token.id, std::make_unique<Session>(*this, token, policy)).first->second;
}

void Sessions::remove(Session& session) {
  for (const Listener& listener : end_listeners_) listener(session);
  players_.remove(session);
  sessions_.erase(session.id());
}

Session* Sessions::find(MemberId id) const {
  const auto found = sessions_.find(id);
  return found == sessions_.end() ? nullptr : found->second.get();
}

Session* Sessions::find(const TokenHash& token) const {
  Session* session = find(token.id);
  return session && session->token() == token && !session->evicted() ? session : nullptr;
}

void Sessions::adopt(const store::StoredSession& stored, std::optional<std::string> room) {
  peers_.at(peers_.home_of(static_cast<MemberId>(stored.id))).restore(stored, {.room = std::move(room)});
}

void Sessions::restore(const store::StoredSession& stored, const store::SessionEpoch& epoch) {
  const auto record = decode<Record>(store::unseal(stored.sealed_record), Missing::keep_default);
  if (std::cmp_not_equal(record.token.id, stored.id)) throw BadValue("its record is another session's");
  const std::vector<Reply> replies = stored_replies(record, store::unseal(stored.sealed_outcome));
  add(record.token, resumable_policy).restore(record, replies, epoch);
}

bool Sessions::delete_orphans(store::Sql& sql, Millis unix_time) const {
  return store::delete_orphaned_sessions(sql, unix_time, limits_.linger_with_seat_ms());
}

void Sessions::stop() {
  stopping_ = true;
  for (auto& [id, session] : sessions_) session->save();
}

void Sessions::when_rooms_have_answered(net::Loop::Task then) {
  constexpr Millis patience_ms = 1000;
  constexpr Millis interval_ms = 5;
  const auto check = [this, then = std::move(then), until = messenger_.loop().now() + patience_ms] {
    const auto waits = [](const auto& entry) { return entry.second->in_room_call(); };
    const bool has_other_nodes = messenger_.map().nodes.size() > 1;
    if (!has_other_nodes || messenger_.loop().now() >= until || std::ranges::none_of(sessions_, waits)) return then();
    answers_timer_->start(messenger_.loop(), interval_ms);
  };
  answers_timer_.emplace(check).start(messenger_.loop(), 0);
}

void Sessions::resolve_later(Session& session) {
  constexpr Millis retry_ms = 250;
  if (in_doubt_.empty()) doubt_timer_.start(messenger_.loop(), retry_ms);
  in_doubt_.push_back(&session);
}

}  // namespace parlor::session
