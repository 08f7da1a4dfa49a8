#pragma once

#include "author/errand.h"
#include "net/link.h"
#include "room/rooms.h"
#include "session/quotas.h"
#include "session/record.h"
#include "store/session_epochs.h"

namespace parlor::session {

class Sessions;

/// The frontend's end of a session. None of these may call back into the session; Link::defer is the way to go on.
class Peer {
 public:
  virtual void reply(Seq seq, const Reply& reply) = 0;
  virtual void push(Seq seq, const NoticePtr& notice) = 0;
  /// The session has ended, or another link has it. Forget it, and say why.
  virtual void dismiss(const Refusal& reason) = 0;
  /// While true, views are skipped. Call catch_up() afterwards.
  virtual bool congested() const = 0;
  virtual net::Link& link() const = 0;

 protected:
  ~Peer() = default;
};

struct FrontendPolicy {
  match::RoomPolicy rooms;
  match::MemberPolicy members;
  bool reclaims_place = true;                // whether a login takes over the account's place in a room
  std::string_view game{};                   // if the frontend can show only one, a place in any other is left alone
  const author::Framing* framing = nullptr;  // of a dialect whose messages an author can take
};

/// Only sessions that can resume are stored, and they come back with this.
inline constexpr FrontendPolicy resumable_policy{};

/// One client as the server knows it, across its links: who it is, which room it is in, and what it has been told.
/// It runs one call at a time, and is never removed during one, so a call's callbacks may hold a reference to it.
class Session {
 public:
  using WithRoom = std::function<void(const std::optional<std::string>& room)>;
  using WithOutcome = std::function<void(const Outcome&)>;

  Session(Sessions& home, TokenHash token, const FrontendPolicy& policy);
  /// After a restart, or from another node: the session is as if its link had just dropped.
  void restore(const Record& record, const std::vector<Reply>& replies, const store::SessionEpoch& epoch);

  Sessions& home() const { return home_; }
  MemberId id() const { return token_.id; }
  const TokenHash& token() const { return token_; }
  const std::optional<Identity>& identity() const { return identity_; }
  const std::optional<std::string>& room() const { return room_; }
  room::SessionAddress address() const;
  bool can_resume() const { return policy_.members.can_resume; }
  std::string_view dialect() const { return policy_.framing ? policy_.framing->dialect : ""; }
  CallId last_call() const { return last_call_; }
  bool busy() const { return busy_; }
  bool in_room_call() const { return in_room_call_; }
  bool linked() const { return peer_ != nullptr; }
  bool evicted() const { return evicted_; }
  Origin origin() const;
  net::ClientKey client_key() const;
  /// A seat or a ticket belongs to a player, so a session that has one can neither get another nor become someone else.
  Verdict check_unengaged() const;

  // The link.
  bool can_replay(Seq seen) const { return backlog_.has_all_after(seen); }
  /// Takes over from any earlier peer, and sends the new one what it missed.
  void attach(Peer& peer, std::optional<Seq> seen);
  void detach();
  void acknowledge(Seq seen) { backlog_.acknowledge(seen); }
  void catch_up();
  /// For work that its requests have caused. If the link has gone meanwhile, its address pays.
  void charge(const net::Cost& cost);
  /// Ends the session, since its account has logged in elsewhere, and tells where its player is seated.
  void evict(MemberId successor, WithRoom then);
  /// The same at an operator's word.
  void expel(const Refusal& reason, WithRoom then);
  /// Evicts the session that had this one's account.
  void succeed(const room::SessionAddress& predecessor, WithRoom then);
  /// Ends the session here and leaves it in the database, for the node that its client has gone to.
  void yield(net::Loop::Task then);
  /// Makes good what the session may have lost to a change in the cluster.
  void follow(const cluster::MapChange& change);

  // Calls. After a begin() that returns true, use one of the operations below, or finish() the call yourself.
  /// False if the call has run before, in which case it has now been answered again.
  bool begin(CallId call);
  void finish(Outcome outcome);
  void refuse(const Refusal& refusal) { finish(Outcome::refusal(refusal)); }

  /// If the address has used up its quota, refuses the call and returns false.
  bool spend(Quota Quotas::* quota);

  void sign_in_as_guest(const std::optional<std::string>& name);
  void create_room(const match::RoomRequest& wanted, const std::optional<std::string>& room);
  void join_or_create(const match::RoomRequest& wanted);
  void join_room(const std::string& room, bool watch, std::optional<std::string> game = {});
  /// Takes the player's place over from an evicted session, and finishes with `outcome` however that goes.
  void reclaim_place(const std::string& room, Outcome outcome);
  void join_queue(const match::RoomRequest& wanted, bool allows_bots);
  void leave_queue();
  void ask_room(match::Action action);
  void look_at_room();
  void chat(std::string text);

  void list_characters(const std::string& game);
  void create_character(const std::string& game, const std::string& name, const Data& creation);
  void delete_character(const std::string& game, const std::string& name);
  /// Without a room, into any instance that has a free seat, or else a new one.
  void enter_world(const std::string& game, const std::string& name, const std::optional<std::string>& room);

  /// For the work of transact().
  store::TakeSpace space_taker() const;
  /// Runs `work` off the loop, and stores its outcome and the identity that it leaves in the same transaction.
  /// If that succeeds, `then` is called in place of finish().
  void transact(std::function<Outcome(store::Sql&, std::optional<Identity>&)> work, WithOutcome then = {});
  void query(std::function<Outcome(store::Sql&)> work);
  void run_errand(std::string name, std::function<Data(Context&)> handler);

  /// These two are not calls: there is no reply, and a refusal comes as a push.
  void relay(room::Signal signal);
  void steer(room::Control control);
  /// Stores the session without waiting for the result.
  void save();

  // From its room.
  /// Whether an answer is for what the session has sent since it last settled.
  bool awaits(const room::SessionAddress& to) const { return to.epoch == epoch_; }
  void notify(const NoticePtr& notice);
  void answer(Outcome outcome);

 private:
  friend class Sessions;  // for settle()

  /// A message whose answer may never come. Without a room it goes from node to node, and any change may end it.
  struct Doubt {
    std::optional<std::string> room;
    net::Loop::Task send;
  };

  /// For the cases that have to wait for a room's answer, for the end of a ticket or for another session.
  struct Waiting {
    std::optional<Outcome> outcome;  // in place of the room's
    WithRoom successor;
    room::SessionAddress predecessor;
    std::optional<Doubt> doubt;                   // only in a cluster
    std::shared_ptr<net::Loop::Task> at_barrier;  // dropped if the answer comes first
    std::function<void(Outcome&)> review;         // of the room's answer
    bool leaving_queue = false;
  };

  Waiting& waiting();
  void release_successor(Waiting& waiting);
  void become(std::optional<Identity> identity);
  Verdict check_entering() const;
  /// If one of these two returns nothing, the call has been refused.
  std::shared_ptr<const Rules> world_named(const std::string& game);
  std::optional<match::RoomSpec> draft(const match::RoomRequest& wanted, const match::RoomPolicy& policy);
  void end_ticket();
  void note_arrival(std::string_view room);
  bool may_start_ticks() const;
  void note_activity_if_guest();
  void note_departure(const Left& left);
  Record record() const { return {token_, identity_, last_call_, outcomes_to_store(backlog_)}; }
  room::Caller caller();
  void request(const std::string& room, match::Action action);
  void join_by_id(const std::string& room, match::Join join);
  void seek_seat(match::RoomSpec spec, match::Join join);
  void withdraw(const std::string& reason);
  void report_to_room();
  void look_through(const std::string& room);
  /// Runs `send`, and again whenever its message is known to have had no effect.
  template <class Send>
  void await(const std::optional<std::string>& room, Send send) {
    if (epoch_ == 0) return send();
    waiting().doubt = {room, send};
    if (!settling_) send();
  }
  void begin_settling();
  void settle();
  void on_settled(const std::optional<store::SessionEpoch>& epoch);
  void send(Backlog::Message message);
  void transmit(const Backlog::Entry& entry);
  bool wants(const Notice& view_or_patch);
  void review_absence();

  // What every message touches comes first, so that it costs few cache misses.
  Peer* peer_ = nullptr;
  Sessions& home_;
  std::optional<std::string> room_;
  bool has_called_ = false;
  bool busy_ = false;
  bool in_room_call_ = false;
  bool evicted_ = false;
  bool stored_ = false;                 // or may be
  bool has_view_ = false;               // whether the peer holds the view that the next patch builds on
  bool settling_ = false;               // rooms must not hear of a epoch before the database has it
  std::unique_ptr<std::string> queue_;  // the kind of room that it has a ticket for
  TokenHash token_;
  const FrontendPolicy& policy_;
  std::optional<Identity> identity_;
  Backlog backlog_;
  Millis chat_paid_off_at_ = 0;
  std::uint32_t epoch_ = 0;  // from its first sign-in, in a cluster
  CallId last_call_ = 0;
  Millis expires_ = 0;  // while it has no peer
  net::Timer timer_{[this] { review_absence(); }};
  std::unique_ptr<Waiting> waiting_;
  std::weak_ptr<net::ConnectionLimiter::AddressUsage> address_usage_;  // of its last link
};

inline Refusal replaced() { return {"replaced", "another link has taken this session or this account over"}; }
inline Refusal unauthenticated() { return {"unauthenticated", "sign in first, for one with auth.guest"}; }

}  // namespace parlor::session
