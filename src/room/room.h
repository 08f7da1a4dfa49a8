#pragma once

#include <boost/unordered/unordered_flat_map.hpp>
#include <list>

#include "base/failure.h"
#include "cluster/messenger.h"
#include "room/absences.h"
#include "room/bots.h"
#include "room/chat_log.h"
#include "room/control_buffer.h"
#include "room/cost_reporter.h"
#include "room/failure_limit.h"
#include "room/member_addresses.h"
#include "room/pending_writes.h"
#include "room/ready_timeouts.h"
#include "room/room_clock.h"
#include "room/signal.h"
#include "room/slow_rooms.h"
#include "room/tick_clock.h"
#include "store/db_client.h"

namespace parlor::room {

struct RoomSettings {
  Millis seat_hold_ms = 60'000;
  Millis restart_wait_ms = 10'000;
  Millis ready_timeout_ms = 30'000;
  bool journal = true;
  bool follow_edits = false;  // rooms move to a new edition of their game even if it has no upgrade
  BotSettings bots{};
  /// Ids that clients come to by themselves, each with its game. Whoever makes such a room first does not own it.
  std::map<std::string, std::string> common_rooms{};
};

class Room;

/// What the rooms of one loop share.
struct RoomContext {
  net::Loop& loop;
  const cluster::Messenger& messenger;
  SessionSender& sender;
  store::DbClient& db;
  RoomSettings settings;
  BotPool bots;
  std::function<void(Room&, bool vacant)> on_vacancy;
  std::function<void(Room&, bool shown)> on_listing;
  std::function<void(const std::string& room)> remove;
  std::function<void(const std::string& room, const SessionAddress& member)> ping;  // then Room::end_ping()
  CostReporter charges{loop, sender};
  TickLag tick_lag{};
  SlowRooms hogs{};
  ChatLog chat_log{};
  std::map<std::string, int> upgrades_failed_in_a_row{};  // by game
};

/// A state that is in use. It takes one input at a time through check, apply, store and release, so nobody hears of
/// anything that a crash could undo. If the game throws or the write fails, the state goes back to how it was.
///
/// While ticks run it cannot wait for each write, so there patches and events leave at once. Replies, comings and
/// goings and the result still wait.
///
/// Any public method may end with the room's removal.
class Room {
 public:
  /// Every member of the state counts as dropped. Throws if the game does.
  Room(RoomContext& context, match::RoomState state, journal::Journal journal = {});

  const match::RoomState& state() const { return state_; }
  /// Whether this player would get a seat, after the requests that are waiting.
  bool would_seat(MemberId member, const match::Join& join) const;

  /// Whether a request that came under an earlier revision of the map may yet take effect.
  bool has_request_from_before(cluster::Revision revision) const;

  /// These three answer the member.
  void request(Caller caller, match::Action action);
  void look(const SessionAddress& from);
  void chat(const SessionAddress& from, const std::string& text);

  /// An operator's doing. `done` hears how the last of them ends.
  void impose(const std::vector<match::Input>& inputs, std::function<void(const Outcome&)> done);

  /// These two tell the member only of a refusal.
  void steer(MemberId member, Control control);
  void relay(MemberId member, const Signal& signal) const;

  void link_dropped(const SessionAddress& from);
  /// Brings a dropped member back, and sends it a whole view. Anyone else is told that it has left.
  void refresh(const SessionAddress& from);
  /// Drops the members whose node has gone.
  void review_nodes();
  /// The node that it asked has answered, or has gone.
  void end_ping();

  /// The newest edition of its game. The room moves to it between two inputs, if it should and can.
  void offer(const std::shared_ptr<const Rules>& rules);

  /// From now on it takes no input, and leaves a snapshot.
  void stop();
  /// Whether that has been handed to the database.
  bool stopped() const { return stopped_; }

 private:
  using Kind = Job::Kind;

  struct Ticks {
    TickClock clock_ticks;
    ControlBuffer controls;
    std::map<MemberId, std::vector<NoticePtr>> newcomers{};  // with what waits until their arrival is stored
    boost::unordered_flat_map<MemberId, Viewer> seats{};     // filled when a control needs it
  };

  // What to do next: room.cpp.
  void work();
  bool hear_from(const SessionAddress& address);
  std::optional<Job> next_job();
  std::optional<match::Input> next_chore();
  std::optional<match::Action> next_in_match();
  std::optional<match::Action> next_tick();
  std::optional<Millis> next_due_in_match() const;
  void schedule();
  void save_for_stop();
  bool clock_must_wait() const;
  void review_clock();
  std::optional<match::Action> clock_out_or_ping(Seat seat, Millis deadline);
  void report_vacancy();
  Verdict take_control(MemberId member, Control control);

  // The way of an input: room_run.cpp.
  void run(Job job);
  std::vector<replication::Delivery> apply(Job& job, match::Input input);
  void refuse_control(const SteerFailed& failure);
  void write();
  void settle(bool stored);
  void release(const HeldReply& reply);
  void give_back_wait(bool starts_turn);
  void charge_deliveries(const Job& job, const match::Action& action,
                         const std::vector<replication::Delivery>& deliveries);
  void charge_ticks();
  void on_write_failed();
  void rewind();
  void on_game_failed(Kind during, const std::string& cause);
  void show(const Job& job);
  void show_all();
  void deliver(MemberId member, const NoticePtr& notice);
  void tell_time(MemberId member);
  void tell_drift();
  void answer(const Job& job, Outcome outcome);

  // The way to another edition: room_upgrade.cpp.
  struct Upgrade;
  bool upgrade_is_due() const;
  void begin_upgrade();
  void end_upgrade(Upgrade& upgrade);

  /// False if the game threw.
  bool guard(Kind during, const auto& use_game) {
    const std::optional<std::string> cause = failure_of(use_game);
    if (cause) on_game_failed(during, *cause);
    return !cause;
  }

  bool ticks_run() const { return ticks_ && ticks_->clock_ticks.running(); }
  Millis room_time() const { return state_.in_tick_time() ? state_.data().time : clock_.at(context_.loop.now()); }

  RoomContext& context_;
  match::RoomState state_;
  PendingWrites writes_;
  replication::Replicator replicator_;
  MemberAddresses addresses_;
  Absences absences_{context_.settings.seat_hold_ms, context_.settings.restart_wait_ms, state_, context_.loop.now()};
  ReadyTimeouts ready_timeouts_;
  net::ClientKey client_ = 0;   // for whom its bots think: the last player to have asked anything
  std::unique_ptr<Bots> bots_;  // in a game with turns
  FailureLimit failures_;
  std::unique_ptr<Ticks> ticks_;  // in a tick game
  std::list<Job> jobs_;           // at most a call and a refresh for each session
  std::shared_ptr<const Rules> offered_;
  RoomClock clock_{state_.data().time, context_.loop.now()};
  Millis chores_resume_at_ = 0;
  net::Timer timer_{[this] { work(); }};

  bool holding_ = false;  // no input may follow until the last is stored
  bool broken_ = false;
  bool vacant_ = false;
  bool shown_ = state_.data().policy.listed;
  bool stopping_ = false;
  bool stopped_ = false;
};

/// For a session that takes itself to be in a room, as the news of its leaving was lost with a node.
inline NoticePtr belated_leave(const std::string& room) { return make_notice(Topic::left, encode(Left{room, "gone"})); }

}  // namespace parlor::room
