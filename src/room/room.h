#pragma once

#include <list>

#include "base/failure.h"
#include "room/pacing/pacer.h"
#include "room/ready_timeouts.h"
#include "room/reservations.h"
#include "room/signal.h"

namespace parlor::room {

/// A room that is in use. It takes one input at a time through check, apply, store and release, so nobody hears of
/// anything that a crash could undo. If the game throws or the write fails, the state goes back to how it was.
///
/// Its pacer decides when inputs come, and may let views leave before they are stored. Its replicator decides what each
/// member is sent.
///
/// Any public method may end with the room's removal.
class Room {
 public:
  /// Every member of the state counts as dropped. Throws if the game does.
  Room(RoomContext& context, match::RoomState state, journal::Journal journal = {});

  const match::RoomState& state() const { return core_.state; }
  // These two count the requests that are waiting as if they had been granted.
  int open_seats() const;
  bool would_seat(MemberId member, const match::Join& join) const;
  /// Returns whether a request that came under an earlier revision of the map may yet take effect.
  bool has_request_from_before(cluster::Revision revision) const;

  // These four answer the member.
  void request(journal::Caller caller, match::Action action);
  void look(const SessionAddress& from);
  void chat(const SessionAddress& from, const std::string& text);
  void call_frames(const SessionAddress& from, const FrameCall& call);

  /// Applies inputs for an operator. `done` hears how the last of them ends.
  void apply_for_operator(const std::vector<match::Input>& inputs, std::function<void(const Outcome&)> done);
  /// Acts as if the member had asked, but gives the outcome to `done`.
  void request_as(MemberId member, match::Action action, std::function<void(const Outcome&)> done);

  // These tell the member only of a refusal.
  void steer(MemberId member, Control control);
  void relay(MemberId member, const Signal& signal);
  void notify_frames(MemberId member, FrameNotify notify);

  void acknowledge(MemberId member, AppliedTick applied) { replicator_->acknowledge(member, applied); }

  void link_dropped(const SessionAddress& from);
  /// Brings a dropped member back, and sends it a whole view. Anyone else is told that it has left.
  void refresh(const SessionAddress& from);

  /// Call it for a room that has moved here from another node.
  void await_reports() { core_.addresses.await_reports(data(), core_.now()); }
  /// Drops the members whose node has gone.
  void drop_stranded_members();
  /// The node that the room has asked has answered, or has gone.
  void end_ping();

  /// Offers the newest version of its game. The room moves to it between two inputs, if it should and can.
  void offer(const std::shared_ptr<const Rules>& rules);

  /// From now on the room takes no input, and it leaves a snapshot.
  void stop();
  /// Takes the room out of its registry's vacancies.
  void withdraw_vacancy();
  /// Returns whether that snapshot has been handed to the database.
  bool stopped() const { return stopped_; }

 private:
  /// Something for the room to do. An `internal` input is one that no client has asked for.
  struct Job {
    enum class Kind { request, internal, look, refresh };
    Kind kind;
    journal::Caller caller;
    match::Action action{};
    cluster::Revision revision = 0;  // A request was taken under this revision of the map.
    bool was_reserved = false;
  };
  using Kind = Job::Kind;

  /// Asserts that rooms are called only on their own loop, and never from inside a room.
  class Scope {
   public:
    explicit Scope(RoomContext& context);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    RoomContext& context_;
  };

  struct Upgrade;

  // room.cpp decides what to do next.
  void work();
  void do_job(Job job);
  bool note_address(const SessionAddress& address);
  std::optional<Job> next_job();
  std::optional<match::Input> next_internal_input();
  void schedule();
  bool is_unwanted() const { return state().is_deserted() && reservations_.empty(); }
  void save_for_stop();
  Vacancy vacancy() const;
  void report_vacancy();

  // room_run.cpp takes an input from its check to its commit.
  void run(Job job);
  Verdict check(const Job& job, const match::Input& input) const;
  std::vector<replication::Delivery> apply(Job& job, match::Input input);
  void note_forms(const journal::Caller& caller);
  void note_arrivals(const journal::Caller& caller);
  void on_control_failed(const SteerFailed& failure);
  void on_game_failed(Kind during, const std::string& cause);
  void write();
  void end_write(bool stored);
  void release(const journal::HeldReply& reply);
  void on_write_failed();
  void undo();

  // room_output.cpp sends to the members, and charges them.
  void show(const Job& job);
  void release_view(journal::HeldReply reply);
  void refresh_all();
  void deliver(MemberId member, const NoticePtr& notice);
  void answer(const Job& job, Outcome outcome);
  void answer(const journal::HeldReply& reply, Outcome outcome);
  void charge_deliveries(const Job& job, const match::Action& action,
                         const std::vector<replication::Delivery>& deliveries);

  // room_upgrade.cpp moves the room to another version of its rules.
  bool upgrade_is_due() const;
  void begin_upgrade();
  void end_upgrade(Upgrade& upgrade);

  /// Runs code that calls the game. Returns false if the game threw.
  bool guard(Kind during, const auto& use_game) {
    const std::optional<std::string> cause = failure_of(use_game);
    if (cause) on_game_failed(during, *cause);
    return !cause;
  }

  RoomContext& context() const { return core_.context; }
  const match::RoomData& data() const { return core_.data(); }

  RoomCore core_;
  std::unique_ptr<Pacer> pacer_;
  std::unique_ptr<replication::Replicator> replicator_ =
      replication::Replicator::make(core_.state, context().new_series());
  ReadyTimeouts ready_timeouts_;
  Reservations reservations_;
  std::list<Job> jobs_;  // It holds at most a call and a refresh for each session.
  std::shared_ptr<const Rules> offered_;
  Millis retry_at_ = 0;  // After a failed write, the room makes no input of its own before this time.
  bool awaits_commit_ = false;
  bool broken_ = false;
  Vacancy vacancy_ = Vacancy::none;
  bool listed_ = core_.data().policy.listed;
  bool stopping_ = false;
  bool stopped_ = false;
};

/// Tells a session that it is not in that room, when the news of its leaving was lost with a node.
inline NoticePtr gone_notice(const std::string& room) { return left_notice(room, "gone"); }

}  // namespace parlor::room
