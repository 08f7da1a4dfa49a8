#pragma once

#include "cluster/map.h"
#include "journal/caller.h"
#include "session/client_address.h"
#include "session/peer.h"
#include "session/record.h"
#include "session/seat_request.h"
#include "store/backend.h"
#include "store/tables/session_epochs.h"

namespace parlor::session {

class Sessions;

/// One client as the server knows it, across its links. A session has two jobs: it lets the client resume, and it makes
/// each of the client's calls take effect once. What a call does is up to a service.
///
/// It runs one call at a time, and is never removed during one, so a call's callbacks may hold a reference to it.
class Session {
 public:
  using WithRoom = std::function<void(const std::optional<std::string>& room)>;
  using WithOutcome = std::function<void(const Outcome&)>;
  /// It may change who the session is.
  using Change = std::function<Outcome(store::Sql&, std::optional<Identity>&)>;
  /// It sees a room's answer before the client does, and may change it.
  using Review = std::function<void(Outcome&)>;

  Session(Sessions& sessions, TokenHash token, const FrontendPolicy& policy);
  /// Brings a stored session back, as if its link had just dropped.
  void restore(const Record& record, const std::vector<Reply>& replies, const store::SessionEpoch& epoch);

  MemberId id() const { return token_.id; }
  const TokenHash& token() const { return token_; }
  const std::optional<Identity>& identity() const { return identity_; }
  const std::optional<std::string>& room() const { return room_; }
  const FrontendPolicy& policy() const { return policy_; }
  const ClientAddress& client_address() const { return client_address_; }
  SessionAddress address() const;
  CallId last_call() const { return last_call_; }
  bool can_resume() const { return policy_.members.can_resume; }
  bool busy() const { return busy_; }
  bool in_room_call() const { return in_room_call_; }
  /// It is in doubt while it finds out what has become of a message. Nothing may be sent for it meanwhile.
  bool in_doubt() const { return in_doubt_; }
  /// Whether nothing that it has begun can still take effect.
  bool is_final() const { return !in_room_call_ && !in_transaction_ && !seat_request(); }
  bool linked() const { return peer_ != nullptr; }
  bool evicted() const { return evicted_; }

  // session.cpp: the link, and the end of the session.

  bool can_replay(Seq seen) const { return backlog_.has_all_after(seen); }
  /// Takes over from any earlier peer, and sends the new one what it missed.
  void attach(Peer& peer, std::optional<Seq> seen, PatchForm form = PatchForm::plain);
  void detach();
  void acknowledge(Seq seen) { backlog_.acknowledge(seen); }
  /// Asks the room for a whole view, if views were skipped.
  void catch_up();
  void notify(const NoticePtr& notice);
  /// Charges the link for work that its requests have caused. If the link has gone, its address pays.
  void charge(const net::Cost& cost);

  /// Ends the session, since its account has logged in elsewhere. `then` hears where its player is seated, once that
  /// can no longer change.
  void evict(MemberId successor, WithRoom then);
  /// Does the same when an operator asks for it.
  void expel(const Refusal& reason, WithRoom then);
  /// Evicts the session that had this one's account.
  void take_over_from(const SessionAddress& predecessor, WithRoom then);
  /// Ends the session here and leaves it in the database, for the node that its client has gone to.
  void yield(net::Loop::Task then);

  // session_calls.cpp: calls. After a begin() that returns true, the call must be finished exactly once.

  /// Returns false if the call has run before. It has then been answered again.
  bool begin(CallId call);
  void finish(Outcome outcome);
  void refuse(const Refusal& refusal) { finish(Outcome::refusal(refusal)); }
  /// Runs a later step of the call, where no link guards it. If the step throws, the call is refused. A call that has
  /// already taken effect gives its outcome as `stored`, and is finished with that instead.
  void continue_call(const std::function<void()>& step, const Outcome* stored = nullptr);
  /// Begins a call and runs `start`. If that throws, the call is not left unfinished.
  template <class Start>
  void run_call(CallId call, Start start) {
    if (!begin(call)) return;
    try {
      start();
    } catch (...) {
      abandon_call();
      throw;
    }
  }

  /// Runs `change` in that lane, and stores its outcome and the identity that it leaves in the same transaction. Then
  /// it finishes the call, or else calls `then`, which has to. If nothing was stored, it refuses the call.
  void transact(store::Lane lane, Change change, WithOutcome then = {});
  /// Finishes the call by giving the session its first identity. `store_player` runs in the journal's lane.
  void sign_in_first(Identity identity, store::Work store_player);
  /// Changes the identity in memory only.
  void set_identity(std::optional<Identity> identity);

  /// Stores the session as it was before the current call, which therefore runs again if it is resent after a crash.
  void save_before_call(store::Done then);
  /// Stores the session between two calls, without waiting for the result.
  void save();

  // session_rooms.cpp: calls that a room answers. A message to a room is lost if the room moves first, so `send` runs
  // again whenever its message is known to have had no effect. Without `room`, any room may answer.

  /// Sends a request that changes a room. The room stores the caller's receipt with that change.
  void call_room(const std::optional<std::string>& room, std::function<void(journal::Caller)> send, Review review = {});
  /// Sends a request that changes nothing.
  void ask_room(const std::string& room, net::Loop::Task send);
  /// Returns whether a room's answer is for what the session has sent in its current epoch.
  bool awaits(const SessionAddress& to) const { return to.epoch == epoch_; }
  void answer(Outcome outcome);

  /// A session has at most one of these, and none while it is in a room.
  void begin_seat_request(std::shared_ptr<SeatRequest> request);
  void end_seat_request();
  /// The pointer is shared, because the request may end while one of its methods runs.
  std::shared_ptr<SeatRequest> seat_request() const { return waiting_ ? waiting_->seat_request : nullptr; }

  /// Recovers what the session may have lost through a change in the cluster.
  void follow(const cluster::MapChange& change);
  /// Finds out what has become of a message in doubt.
  void resolve_doubt();

 private:
  struct Unanswered {
    std::optional<std::string> room;
    std::shared_ptr<const net::Loop::Task> send_again;
  };

  /// An idle session needs none of this, so it is kept apart.
  struct Waiting {
    std::optional<Unanswered> unanswered;
    std::shared_ptr<net::Loop::Task> at_barrier;  // It is dropped if the answer comes first.
    std::optional<Outcome> stored_outcome;        // It takes the place of the room's answer.
    Review review;
    std::shared_ptr<SeatRequest> seat_request;
    WithRoom successor;
    SessionAddress predecessor;
  };

  net::Loop& loop() const;
  Waiting& waiting();
  Waiting end_waiting();
  void release_successor();
  void check_expiry();

  void send(Backlog::Message message);
  void transmit(const Backlog::Entry& entry);
  bool wants(const Notice& view_or_patch);

  Record record() const { return {token_, identity_, last_call_, outcomes_to_store(backlog_)}; }
  void start_transaction(store::Lane lane, Change change, WithOutcome then);
  void abandon_call(const Outcome* stored = nullptr);

  journal::Caller caller();
  void send_until_answered(const std::optional<std::string>& room, net::Loop::Task send);
  void report_to_room();
  void note_arrival(const std::string& room);
  void note_departure(const Notice& left);
  void begin_new_epoch();
  void on_doubt_resolved(const std::optional<store::SessionEpoch>& epoch);

  // What every message touches comes first, so that it costs few cache misses.
  Peer* peer_ = nullptr;
  Sessions& sessions_;
  std::optional<std::string> room_;
  PatchForm form_ = PatchForm::plain;  // This is the form of its last link.
  bool busy_ = false;
  bool in_room_call_ = false;
  bool in_transaction_ = false;
  bool evicted_ = false;
  bool may_be_stored_ = false;
  bool has_view_ = false;  // The peer holds the view that the next patch builds on.
  bool in_doubt_ = false;  // Rooms must not hear of a new epoch before the database has it.
  std::unique_ptr<Waiting> waiting_;

  TokenHash token_;
  const FrontendPolicy& policy_;
  std::optional<Identity> identity_;
  Backlog backlog_;
  std::uint32_t epoch_ = 0;
  bool has_called_ = false;
  bool may_be_saving_ = false;  // A write that nobody waits for may still be in the journal's lane.
  CallId last_call_ = 0;
  Millis expires_ = 0;  // This counts only while it has no peer.
  net::Timer timer_{[this] { check_expiry(); }};
  ClientAddress client_address_;
};

inline Refusal replaced() { return {"replaced", "another link has taken this session or this account over"}; }

}  // namespace parlor::session
