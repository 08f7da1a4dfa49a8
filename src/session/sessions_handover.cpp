// How a session gives way: to a later login of its account, or to its own client on another node.
//
// A node that is alive is asked, and first lets the session's call end. Only a dead node's sessions are simply taken.
// Even then the rooms first finish what that node has sent them. Otherwise a client could make a room's commit fail, by
// resuming elsewhere in the middle of its own move.
#include "base/log.h"
#include "session/sessions.h"
#include "store/sealed.h"
#include "store/tables/cluster.h"

namespace parlor::session {
namespace {

struct Evicted {
  std::optional<std::string> room;
};
PARLOR_FIELDS(Evicted, room)

struct Evict {
  static constexpr std::string_view name = "evict";
  using Answer = Evicted;
  MemberId session = 0;
  MemberId successor = 0;
};
PARLOR_FIELDS(Evict, session, successor)

/// It asks whether a node can be reached. A Yield that had waited out a fault would end a session whose client is back.
struct AreYouThere {
  static constexpr std::string_view name = "hail";
  using Answer = bool;
};

struct Yield {
  static constexpr std::string_view name = "yield";
  using Answer = bool;
  MemberId session = 0;
};
PARLOR_FIELDS(Yield, session)

/// With only an epoch, another node still has the session. With neither, there is none.
struct Claim {
  std::optional<store::SessionEpoch> epoch{};
  std::optional<store::StoredSession> session{};
};

bool is_for(const store::StoredSession& stored, const TokenHash& token) {
  try {
    const auto record = decode<Record>(store::unseal(stored.sealed_record), Missing::keep_default);
    stored_replies(record, store::unseal(stored.sealed_outcome));
    return record.token == token;
  } catch (const BadValue& error) {
    log::error("a session cannot be restored, so its client has to sign in again: {}", error.what());
    return false;
  }
}

/// A node that is among those `known` counts as there, since rooms may still be taking its messages.
///
/// A login that replaces the session locks the same row. So either the login finds the session here, or this finds
/// that it has been replaced.
Claim claim_session(store::Sql& sql, const TokenHash& token, cluster::NodeId node,
                    const std::vector<cluster::NodeId>& known) {
  const auto id = static_cast<std::int64_t>(token.id);
  const std::optional<store::SessionEpoch> epoch = store::lock_session_epoch(sql, id);
  const std::optional<store::StoredSession> stored = store::find_session(sql, id);
  if (!epoch || !stored || !is_for(*stored, token)) return {};
  const bool is_held =
      epoch->node != node && (std::ranges::count(known, epoch->node) > 0 || store::is_node_admitted(sql, epoch->node));
  if (is_held || !store::begin_session_epoch(sql, id, node, epoch->number + 1)) return {epoch};
  return {store::lock_session_epoch(sql, id), stored};
}

Refusal cannot_resume() { return {"unavailable", "the session cannot be resumed just now; try again"}; }

}  // namespace

void Sessions::evict(const SessionAddress& session, MemberId successor, Session::WithRoom then) {
  const std::optional<cluster::LoopAddress> place = place_of(session);
  const auto when_gone = [this, then] { rooms_.barrier().pass([then] { then(std::nullopt); }); };
  if (!place) return when_gone();
  messenger_.ask(*place, Evict{session.member, successor},
                 [then = std::move(then), when_gone](std::optional<Evicted> evicted) {
                   if (!evicted) return when_gone();
                   then(evicted->room);
                 });
}

/// A node may have committed a login, and gone before it could evict the account's earlier session here.
void Sessions::evict_replaced() {
  const cluster::NodeId node = messenger_.here().node;
  const auto find_replaced = [node](store::Sql& sql) { return store::find_replaced_sessions(sql, node); };
  db_.run(store::Lane::read, find_replaced, [this, node](const std::optional<std::vector<std::int64_t>>& replaced) {
    if (!replaced) return;
    for (const std::int64_t id : *replaced) evict({static_cast<MemberId>(id), node}, 0, [](auto&) {});
  });
}

void Sessions::fetch(const TokenHash& token, const std::function<bool()>& is_wanted, const Fetched& then) {
  if (!limits_.can_move) return then({});
  if (!find(token)) return claim(token, is_wanted, then);
  // A node that is expelled may not know it yet, and only a commit shows that its copy is the current one.
  db_.write([](store::Sql&) {},
            [=, this](bool stored) {
              if (!stored) return then(cannot_resume());
              if (find(token)) return then({});
              claim(token, is_wanted, then);
            });
}

void Sessions::claim(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then) {
  rooms_.barrier().pass([=, this, revision = messenger_.map().revision] {
    if (find(token)) return then({});
    if (revision != messenger_.map().revision) return claim(token, may_ask, then);
    claim_past_barrier(token, may_ask, then);
  });
}

/// It asks at most one node to yield. Another that has the session by then has heard from the client more lately.
void Sessions::claim_past_barrier(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then) {
  // A copy that has yielded must be gone before another comes, and two claims at once must not both succeed.
  if (find(token.id) || !claiming_.insert(token.id).second) return then(cannot_resume());
  std::vector<cluster::NodeId> known;
  for (const cluster::NodeInfo& node : messenger_.map().nodes) known.push_back(node.id);
  const auto work = [token, known, node = messenger_.here().node](store::Sql& sql) {
    return claim_session(sql, token, node, known);
  };
  db_.run(store::Lane::journal, work, [=, this](const std::optional<Claim>& claimed) {
    claiming_.erase(token.id);
    if (!claimed) return then(cannot_resume());
    if (claimed->session) restore(*claimed->session, *claimed->epoch);
    if (claimed->session || !claimed->epoch) return then({});
    if (!may_ask) return then(cannot_resume());
    ask_to_yield(static_cast<cluster::NodeId>(claimed->epoch->node), token, may_ask, then);
  });
}

void Sessions::ask_to_yield(cluster::NodeId node, const TokenHash& token, const std::function<bool()>& may_ask,
                            const Fetched& then) {
  const std::optional<cluster::LoopAddress> holder = place_of({token.id, node});
  if (!holder) return claim(token, nullptr, then);  // That node has only just left the map.
  messenger_.ask(*holder, AreYouThere(), [=, this](std::optional<bool>) {
    if (!may_ask()) return then(cannot_resume());
    messenger_.ask(*holder, Yield{token.id}, [=, this](std::optional<bool>) {
      if (find(token)) return then({});
      claim(token, nullptr, then);
    });
  });
}

void Sessions::when_arrived(MemberId id, const std::function<void(Session*)>& use) {
  if (!claiming_.contains(id)) return use(find(id));
  db_.after_writes([this, id, use](bool) { use(find(id)); });
}

void Sessions::register_handovers() {
  messenger_.on_question<AreYouThere>([](const AreYouThere&, const auto& respond) { respond(true); });
  messenger_.on_question<Evict>([this](const Evict& asked, const auto& respond) {
    when_arrived(asked.session, [asked, respond](Session* session) {
      if (!session) return respond(Evicted());
      session->evict(asked.successor, [respond](const std::optional<std::string>& room) { respond(Evicted{room}); });
    });
  });
  messenger_.on_question<Yield>([this](const Yield& asked, const auto& respond) {
    const auto let_go = [this, respond, id = static_cast<std::int64_t>(asked.session), node = messenger_.here().node] {
      db_.write([id, node](store::Sql& sql) { store::release_session(sql, id, node); }, respond);
    };
    // A later question about the same session ends this one's wait early, while its call may yet take effect.
    const auto let_go_unless_in_call = [this, let_go, respond, id = asked.session] {
      const Session* session = find(id);
      if (session && !session->is_final()) return respond(false);
      let_go();
    };
    when_arrived(asked.session, [let_go, let_go_unless_in_call](Session* session) {
      if (!session) return let_go();
      session->yield(let_go_unless_in_call);
    });
  });
}

}  // namespace parlor::session
