#pragma once

#include "protocol/refusals.h"
#include "room/frames/requests.h"
#include "room/pacing/control.h"
#include "room/pacing/room_clock.h"
#include "room/room_core.h"

namespace parlor::room {

/// Decides how time passes in a room: which inputs come by themselves and when, and whether the room waits for each
/// commit. A room gets one when it is made.
///
/// The methods that return an action run the game, and throw if it does.
class Pacer {
 public:
  /// When the members hear of an input.
  enum class Release {
    when_stored,  // Nobody hears of it before it is stored, and no input follows until then.
    in_order,     // Nobody hears of it before it is stored, but other inputs follow meanwhile.
    views_first,  // Patches and events leave at once. The reply, departures and the result wait.
    at_once,      // Nothing waits.
  };

  static std::unique_ptr<Pacer> make(RoomCore& room);
  virtual ~Pacer() = default;

  virtual Millis room_time() const { return clock_.at(room_.now()); }

  // The room calls these while it looks for work.
  virtual void update() {}
  /// While this is true, the room takes no input.
  virtual bool is_waiting() const { return false; }
  /// Returns an input that must come before any seat expires.
  virtual std::optional<match::Action> overdue_action() { return std::nullopt; }
  /// Returns an input that comes once the seats are up to date.
  virtual std::optional<match::Action> next_action() { return std::nullopt; }
  /// Returns when there will be more to do, in the loop's time.
  virtual std::optional<Millis> next_due() const = 0;

  // The room calls these for each input, in this order.
  virtual Verdict check(const journal::Caller& /*caller*/, const match::Input& /*input*/) const { return {}; }
  virtual std::span<const replication::Ack> acks() const { return {}; }
  virtual Release release_of(const match::Action& /*action*/) const { return Release::when_stored; }
  /// Returns whether a whole view, too, waits until all that it shows is stored.
  virtual bool holds_views() const { return false; }
  virtual void on_applied(const match::Effects& /*effects*/, Release /*release*/) {}
  virtual void before_release(const journal::HeldReply& /*reply*/) {}
  virtual void after_release(const journal::HeldReply& /*reply*/) {}
  /// For a tick that is released at once, this is called in place of the last three.
  virtual void after_tick() {}
  /// A commit has succeeded, and all its replies have been released.
  virtual void on_stored() {}

  virtual Verdict take_control(MemberId member, Control control) = 0;
  virtual Verdict take_frame_notify(const match::Member& /*sender*/, FrameNotify /*notify*/) { return no_frames(); }
  /// Unless it returns a refusal, it answers the call, now or later.
  virtual Verdict take_frame_call(const match::Member& /*sender*/, const SessionAddress& /*from*/,
                                  const FrameCall& /*call*/) {
    return no_frames();
  }

  /// The game has failed on what this seat sent, so the state is about to go back by one input.
  virtual void on_control_failed(Seat /*seat*/) {}
  /// A commit has failed, and the state has gone back to the last one.
  virtual void on_write_failed() = 0;
  /// The state has gone back. Returns whether members may have seen what is now undone.
  virtual bool on_undone() { return false; }
  virtual void on_rules_changed() {}
  /// The member is about to be sent a whole view.
  virtual void before_view(MemberId /*member*/) {}
  /// The member's client starts afresh.
  virtual void on_refresh(const match::Member& /*member*/) {}
  virtual void on_node_lost(const match::Member& /*member*/) {}
  /// Returns false if this pacer was not waiting for a ping.
  virtual bool end_ping() { return false; }

 protected:
  explicit Pacer(RoomCore& room) : room_(room), clock_(room.data().time, room.now()) {}

  /// The people in the seats share what ticks or frames have added to the database.
  void share_tick_bytes();

  RoomCore& room_;
  RoomClock clock_;
};

}  // namespace parlor::room
