#include "session/sessions.h"

#include "base/text.h"
#include "store/sealed.h"

namespace parlor::session {

Sessions::Sessions(cluster::Messenger& messenger, net::PerLoop<Sessions>& peers, Venues venues, store::DbClient& db,
                   const author::Directory& handlers, SessionLimits limits, Quotas& quotas, Random entropy)
    : loop_(messenger.loop()),
      messenger_(messenger),
      peers_(peers),
      venues_(venues),
      db_(db),
      handlers_(handlers),
      limits_(limits),
      quotas_(quotas),
      entropy_(entropy) {
  peers.add(loop_, *this);
  register_messages();
  take_handovers();
  messenger.on_change([this](const cluster::MapChange& change) {
    for (auto* notices : {&last_sent_, &last_heard_})
      std::erase_if(*notices, [&](const auto& entry) { return !change.after.find(entry.first.node); });
    for (const auto& [id, session] : sessions_) session->follow(change);
    const auto has_gone = [&](const cluster::NodeInfo& node) { return !change.after.find(node.id); };
    if (loop_.index() == 0 && std::ranges::any_of(change.before.nodes, has_gone)) evict_replaced();
  });
}

std::optional<Sessions::Opened> Sessions::open(const FrontendPolicy& policy) {
  constexpr std::size_t token_bytes = 24;
  if (std::cmp_greater_equal(sessions_.size() * peers_.size(), limits_.max_sessions)) return std::nullopt;
  for (;;) {
    std::string token = random_text(entropy_, token_bytes);
    const TokenHash hash = TokenHash::of(token);
    if (home_of(hash) == loop_.index() && !find(hash.id)) return Opened{add(hash, policy), std::move(token)};
  }
}

Session& Sessions::add(const TokenHash& token, const FrontendPolicy& policy) {
  return *sessions_.try_emplace(token.id, std::make_unique<Session>(*this, token, policy)).first->second;
}

Session* Sessions::find(MemberId id) {
  const auto found = sessions_.find(id);
  return found == sessions_.end() ? nullptr : found->second.get();
}

Session* Sessions::find(const TokenHash& token) {
  Session* session = find(token.id);
  return session && session->token() == token && !session->evicted() ? session : nullptr;
}

std::string Sessions::new_player_id() {
  constexpr std::size_t bytes = 9;
  return random_text(entropy_, bytes);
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

void Sessions::stop() {
  stopping_ = true;
  for (auto& [id, session] : sessions_) session->save();
}

void Sessions::when_rooms_have_answered(net::Loop::Task then) {
  constexpr Millis patience_ms = 1000;
  constexpr Millis interval_ms = 5;
  if (!messenger_.clustered()) return then();
  const auto review = [this, then = std::move(then), until = loop_.now() + patience_ms] {
    const bool waits = std::ranges::any_of(sessions_, [](const auto& entry) { return entry.second->in_room_call(); });
    waits&& loop_.now() < until ? answers_timer_->start(loop_, interval_ms) : then();
  };
  answers_timer_.emplace(review).start(loop_, 0);
}

void Sessions::settle_later(Session& session) {
  constexpr Millis retry_ms = 250;
  if (unsettled_.empty()) settle_timer_.start(loop_, retry_ms);
  unsettled_.push_back(&session);
}

}  // namespace parlor::session
