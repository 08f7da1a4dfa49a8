#pragma once

#include <set>

#include "room/registry/rooms.h"
#include "session/player_index.h"
#include "session/session.h"

namespace parlor::session {

struct SessionLimits {
  Millis linger_ms = 60'000;  // A session outlives its link by so long.
  std::int64_t max_sessions = 200'000;
  /// If sessions can move to other nodes, each is stored with an epoch before it does anything. A lone server's cannot,
  /// which saves one write for each call to a room.
  bool can_move = false;

  /// A room may hold a seat for longer than a session lingers, and the session is the way back to it.
  Millis linger_with_seat_ms() const { return room::host_hold_factor * linger_ms; }
};

/// The sessions of one loop, and the way from its rooms to any session. Within a node a session never leaves the loop
/// that its token names, and a link that resumes it moves there. Between nodes it is the session that moves.
class Sessions final : public room::SessionSender {
 public:
  using Fetched = std::function<void(const Verdict&)>;
  using Listener = std::function<void(const Session&)>;
  using ById = boost::unordered_flat_map<MemberId, std::unique_ptr<Session>>;

  struct Opened {
    Session& session;
    std::string token;
  };

  /// `rooms` may be made later, since it needs this object.
  Sessions(cluster::Messenger& messenger, net::PerLoop<Sessions>& peers, room::Rooms& rooms, store::DbClient& db,
           SessionLimits limits, Random entropy);

  // Services add their listeners before the loops start.
  /// It hears of a session whose client may have missed something, so that it can be told again.
  void on_resync(Listener listener) { resync_listeners_.push_back(std::move(listener)); }
  void on_end(Listener listener) { end_listeners_.push_back(std::move(listener)); }
  void resync(const Session& session) const;

  /// Returns nothing if the server has its limit of sessions. The policy must outlive the session.
  std::optional<Opened> open(const FrontendPolicy& policy);

  std::size_t home_of(const TokenHash& token) const { return peers_.home_of(token.id); }
  /// Returns nothing if the session's node has gone.
  std::optional<cluster::LoopAddress> place_of(const SessionAddress& session) const;
  Session* find(MemberId id) const;
  Session* find(const TokenHash& token) const;
  const ById& all() const { return sessions_; }
  const PlayerIndex& players() const { return players_; }

  /// Call it before find(). It brings the session here from another node, or from the database if that node has gone.
  /// A refusal means that nobody can tell just now whether there is such a session.
  ///
  /// A client that has given up and gone elsewhere must keep its session, so no node is asked unless it `is_wanted`.
  void fetch(const TokenHash& token, const std::function<bool()>& is_wanted, const Fetched& then);
  /// Calls `use` with the session, or with null, once it cannot be on its way here.
  void when_arrived(MemberId id, const std::function<void(Session*)>& use);

  /// Gives a stored session to its loop, before the loops start. Throws BadValue if it is corrupt.
  void adopt(const store::StoredSession& stored, std::optional<std::string> room);

  /// Deletes some stored sessions whose node has long been gone, and returns whether there may be more. Any thread may
  /// call it.
  bool delete_orphans(store::Sql& sql, Millis unix_time) const;

  /// Saves them all. From now on rooms hear of no dropped link, since that is no player's doing.
  void stop();
  /// Waits for up to a second for the calls that are with other nodes' rooms, so that their clients can resume there.
  void when_rooms_have_answered(net::Loop::Task then);

  void notify(const SessionAddress& to, const NoticePtr& notice) override;
  void answer(const SessionAddress& to, Outcome outcome) override;
  void charge(const SessionAddress& payer, const net::Cost& cost) override;

 private:
  friend class Session;

  Session& add(const TokenHash& token, const FrontendPolicy& policy);
  void remove(Session& session);
  void restore(const store::StoredSession& stored, const store::SessionEpoch& epoch);
  void follow(const cluster::MapChange& change);
  void resolve_later(Session& session);

  // sessions_messages.cpp has these.
  void register_messages();
  void deliver(const SessionAddress& to, const NoticePtr& notice);

  // sessions_handover.cpp has these.
  void register_handovers();
  /// Evicts a session of any loop, if it is still there, and calls `then` on this one.
  void evict(const SessionAddress& session, MemberId successor, Session::WithRoom then);
  void evict_replaced();
  void claim(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then);
  void claim_past_barrier(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then);
  void ask_to_yield(cluster::NodeId node, const TokenHash& token, const std::function<bool()>& may_ask,
                    const Fetched& then);

  cluster::Messenger& messenger_;
  net::PerLoop<Sessions>& peers_;
  room::Rooms& rooms_;
  store::DbClient& db_;
  SessionLimits limits_;
  Random entropy_;
  PlayerIndex players_;
  ById sessions_;
  std::vector<Listener> resync_listeners_;
  std::vector<Listener> end_listeners_;

  // With these, a notice that many are sent crosses to another node only once.
  std::map<cluster::LoopAddress, NoticePtr> last_sent_;
  std::map<cluster::LoopAddress, NoticePtr> last_heard_;

  std::set<MemberId> claiming_;
  std::vector<Session*> in_doubt_;  // A session is not removed while it is in doubt.
  net::Timer doubt_timer_{[this] {
    for (Session* session : std::exchange(in_doubt_, {})) session->resolve_doubt();
  }};
  std::optional<net::TaskTimer> answers_timer_;
  bool stopping_ = false;
};

inline Refusal server_full() { return {"server_full", "the server has its limit of sessions"}; }

}  // namespace parlor::session
