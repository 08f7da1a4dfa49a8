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
class Sessions final : public room::Courier {
 public:
  Sessions(cluster::Exchange& exchange, net::PerLoop<Sessions>& peers, Venues venues, store::Desk& desk,
           const author::Directory& handlers, SessionLimits limits, Quotas& quotas, Random entropy);

  using Fetched = std::function<void(const Verdict&)>;
  using ById = boost::unordered_flat_map<room::MemberId, std::unique_ptr<Session>>;

  struct Opened {
    Session& session;
    std::string token;
  };
  /// Empty if the server has its limit of sessions. The policy must outlive the session.
  std::optional<Opened> open(const DoorPolicy& policy);
  std::size_t home_of(const TokenHash& token) const { return peers_.home_of(token.id); }
  Session* find(const TokenHash& token);
  /// Before find(): brings the session here from another node, or from the database if that node has gone.
  /// A refusal means that it cannot be told just now whether there is one.
  /// A client that has given up and gone elsewhere must keep it, so no node is asked for it unless it `is_wanted`.
  void fetch(const TokenHash& token, const std::function<bool()>& is_wanted, const Fetched& then);
  /// Calls `use` with the session, or null, once it cannot be on its way here.
  void when_arrived(room::MemberId id, const std::function<void(Session*)>& use);
  const ById& all() const { return sessions_; }
  std::size_t size() const { return sessions_.size(); }
  void remove(room::MemberId id) { sessions_.erase(id); }

  /// Evicts a session of any loop, if it is still there, and calls `then` on this one.
  void evict(const room::Address& session, room::MemberId successor, Session::WithRoom then);

  /// Before the loops start: gives a stored session to its loop. Throws BadValue if it is corrupt.
  void adopt(const store::StoredSession& stored, std::optional<std::string> room);
  /// Saves them all. From now on rooms hear of no dropped link, since that is no player's doing.
  void stop();
  /// Waits for up to a second for the calls that are with rooms, so that their clients can resume elsewhere at once.
  void when_rooms_have_answered(net::Loop::Task then);
  bool stopping() const { return stopping_; }
  void settle_later(Session& session);

  void notify(const room::Address& to, const room::NoticePtr& notice) override;
  void answer(const room::Address& to, room::Outcome outcome) override;
  void charge(const room::Address& payer, const net::Cost& cost) override;
  void tell_missed_results(const std::string& player) override;
  /// To its addressees on every loop.
  void post(const room::Address& sender, std::vector<author::Mail> mail);
  /// Pushes the results of the matches that ended without the session's player, soon.
  void tell_missed_results(const Session& session);

  net::Loop& loop() const { return loop_; }
  cluster::Exchange& exchange() const { return exchange_; }
  room::Rooms& rooms() const { return venues_.rooms; }
  lobby::Usher& usher() const { return venues_.usher; }
  lobby::Matchmaker& matchmaker() const { return venues_.matchmaker; }
  const SessionLimits& limits() const { return limits_; }
  Quotas& quotas() const { return quotas_; }
  store::Desk& desk() const { return desk_; }
  const author::Directory& handlers() const { return handlers_; }
  AddressBook& address_book() { return address_book_; }
  Random& entropy() { return entropy_; }
  std::string new_player_id();

 private:
  Session* find(room::MemberId id);
  Session& add(const TokenHash& token, const DoorPolicy& policy);
  void restore(const store::StoredSession& stored, const store::Stint& stint);
  std::optional<cluster::Place> place_of(const room::Address& session) const;
  void deliver(const room::Address& to, const room::NoticePtr& notice);
  /// A node may have committed a login, and gone before it could evict the account's earlier session here.
  void evict_replaced();
  void take_letters();
  void take_handovers();
  void claim(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then);
  void claim_past_barrier(const TokenHash& token, const std::function<bool()>& may_ask, const Fetched& then);

  net::Loop& loop_;
  cluster::Exchange& exchange_;
  net::PerLoop<Sessions>& peers_;
  Venues venues_;
  store::Desk& desk_;
  const author::Directory& handlers_;
  SessionLimits limits_;
  Quotas& quotas_;
  Random entropy_;
  AddressBook address_book_;
  ById sessions_;
  // So that what many are sent crosses to another node once.
  std::map<cluster::Place, room::NoticePtr> last_sent_;
  std::map<cluster::Place, room::NoticePtr> last_heard_;
  std::set<room::MemberId> claiming_;
  std::vector<Session*> unsettled_;  // none is removed until it has settled
  net::Timer settle_timer_{[this] {
    for (Session* session : std::exchange(unsettled_, {})) session->settle();
  }};
  std::optional<net::TaskTimer> answers_timer_;
  bool stopping_ = false;
};

inline Refusal server_full() { return {"server_full", "the server has its limit of sessions"}; }

}  // namespace parlor::session
