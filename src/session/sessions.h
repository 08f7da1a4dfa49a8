#pragma once

#include <boost/unordered/unordered_flat_map.hpp>

#include "author/directory.h"
#include "lobby/matchmaker.h"
#include "lobby/usher.h"
#include "session/address_book.h"
#include "session/session.h"

namespace parlor::session {

struct SessionLimits {
  Millis linger_ms = 60'000;  // how long a session outlives its link
  std::int64_t max_sessions = 200'000;
};

/// The services of its loop that a session calls on. They are made after the sessions, which they answer.
struct Venues {
  room::Rooms& rooms;
  lobby::Usher& usher;
  lobby::Matchmaker& matchmaker;
};

/// The sessions of one loop, and the way from its rooms to any session. Within a node a session never leaves the loop
/// that its token names, and a link that resumes it moves there. Between nodes it is the session that moves.
class Sessions final : public room::SessionSender {
 public:
  Sessions(cluster::Messenger& messenger, net::PerLoop<Sessions>& peers, Venues venues, store::DbClient& db,
           const author::Directory& handlers, SessionLimits limits, Quotas& quotas, Random entropy);

  using Fetched = std::function<void(const Verdict&)>;
  using ById = boost::unordered_flat_map<MemberId, std::unique_ptr<Session>>;

  struct Opened {
    Session& session;
    std::string token;
  };
  /// Empty if the server has its limit of sessions. The policy must outlive the session.
  std::optional<Opened> open(const FrontendPolicy& policy);
  std::size_t home_of(const TokenHash& token) const { return peers_.home_of(token.id); }
  Session* find(const TokenHash& token);
  /// Before find(): brings the session here from another node, or from the database if that node has gone.
  /// A refusal means that it cannot be told just now whether there is one.
  /// A client that has given up and gone elsewhere must keep it, so no node is asked for it unless it `is_wanted`.
  void fetch(const TokenHash& token, const std::function<bool()>& is_wanted, const Fetched& then);
  /// Calls `use` with the session, or null, once it cannot be on its way here.
  void when_arrived(MemberId id, const std::function<void(Session*)>& use);
  const ById& all() const { return sessions_; }
  std::size_t size() const { return sessions_.size(); }
  void remove(MemberId id) { sessions_.erase(id); }

  /// Evicts a session of any loop, if it is still there, and calls `then` on this one.
  void evict(const room::SessionAddress& session, MemberId successor, Session::WithRoom then);

  /// Before the loops start: gives a stored session to its loop. Throws BadValue if it is corrupt.
  void adopt(const store::StoredSession& stored, std::optional<std::string> room);
  /// Saves them all. From now on rooms hear of no dropped link, since that is no player's doing.
  void stop();
  /// Waits for up to a second for the calls that are with rooms, so that their clients can resume elsewhere at once.
  void when_rooms_have_answered(net::Loop::Task then);
  bool stopping() const { return stopping_; }
  void settle_later(Session& session);

  void notify(const room::SessionAddress& to, const NoticePtr& notice) override;
  void answer(const room::SessionAddress& to, Outcome outcome) override;
  void charge(const room::SessionAddress& payer, const net::Cost& cost) override;
  void tell_missed_results(const std::string& player) override;
  /// To its addressees on every loop.
  void post(const room::SessionAddress& sender, std::vector<author::Mail> mail);
  /// Pushes the results of the matches that ended without the session's player, soon.
  void tell_missed_results(const Session& session);

  net::Loop& loop() const { return loop_; }
  cluster::Messenger& messenger() const { return messenger_; }
  room::Rooms& rooms() const { return venues_.rooms; }
  lobby::Usher& usher() const { return venues_.usher; }
  lobby::Matchmaker& matchmaker() const { return venues_.matchmaker; }
  const SessionLimits& limits() const { return limits_; }
  Quotas& quotas() const { return quotas_; }
  store::DbClient& db() const { return db_; }
  const author::Directory& handlers() const { return handlers_; }
  AddressBook& address_book() { return address_book_; }
  Random& entropy() { return entropy_; }
  std::string new_player_id();

 private:
  Session* find(MemberId id);
  Session& add(const TokenHash& token, const FrontendPolicy& policy);
  void restore(const store::StoredSession& stored, const store::SessionEpoch& epoch);
  std::optional<cluster::LoopAddress> place_of(const room::SessionAddress& session) const;
  void deliver(const room::SessionAddress& to, const NoticePtr& notice);
  /// A node may have committed a login, and gone before it could evict the account's earlier session here.
  void evict_replaced();
  void register_messages();
  void take_handovers();
  void claim(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then);
  void claim_past_barrier(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then);

  net::Loop& loop_;
  cluster::Messenger& messenger_;
  net::PerLoop<Sessions>& peers_;
  Venues venues_;
  store::DbClient& db_;
  const author::Directory& handlers_;
  SessionLimits limits_;
  Quotas& quotas_;
  Random entropy_;
  AddressBook address_book_;
  ById sessions_;
  // So that what many are sent crosses to another node once.
  std::map<cluster::LoopAddress, NoticePtr> last_sent_;
  std::map<cluster::LoopAddress, NoticePtr> last_heard_;
  std::set<MemberId> claiming_;
  std::vector<Session*> unsettled_;  // none is removed until it has settled
  net::Timer settle_timer_{[this] {
    for (Session* session : std::exchange(unsettled_, {})) session->settle();
  }};
  std::optional<net::TaskTimer> answers_timer_;
  bool stopping_ = false;
};

inline Refusal server_full() { return {"server_full", "the server has its limit of sessions"}; }

}  // namespace parlor::session
