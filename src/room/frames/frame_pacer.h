#pragma once

#include "room/frames/delayed_watchers.h"
#include "room/frames/frame_clock.h"
#include "room/frames/input_buffer.h"
#include "room/frames/snapshot_keeper.h"
#include "room/pacing/pacer.h"

namespace parlor::room {

/// The pacer of a game with frame sync. While a match runs, frames come on the server's clock, and the room does not
/// wait for their commits. But members hear of nothing before it is stored, so a frame that they have seen never
/// changes.
class FramePacer final : public Pacer {
 public:
  explicit FramePacer(RoomCore& room);

  Millis room_time() const override;
  std::optional<match::Action> next_action() override;
  std::optional<Millis> next_due() const override;
  Verdict check(const journal::Caller& caller, const match::Input& input) const override;
  Release release_of(const match::Action& action) const override;
  bool holds_views() const override { return true; }
  void on_applied(const match::Effects& effects, Release release) override;
  void before_release(const journal::HeldReply& reply) override;
  void after_release(const journal::HeldReply& reply) override;
  void on_stored() override { share_tick_bytes(); }

  Verdict take_control(MemberId member, Control control) override;
  Verdict take_frame_notify(const match::Member& sender, FrameNotify notify) override;
  Verdict take_frame_call(const match::Member& sender, const SessionAddress& from, const FrameCall& call) override;

  void on_control_failed(Seat seat) override;
  void on_write_failed() override;
  bool on_undone() override { return !std::exchange(retries_frame_, false); }
  void before_view(MemberId member) override;
  void on_refresh(const match::Member& member) override;

 private:
  /// What a match needs from when its start is stored until its end is.
  struct Running {
    explicit Running(RoomCore& room);

    FrameClock clock;
    InputBuffer inputs;
    ChecksumVotes votes;
    SnapshotKeeper snapshots;
    DelayedWatchers watchers;
    InputFrame last_frame;
    Millis loading_until;
    std::int64_t released;  // This is the last frame that is stored, and that the players have been sent.
    std::int64_t judged;    // The judge's checksums have been taken up to this frame.
  };

  const match::FrameSync& frames() const { return *room_.data().frames; }
  bool is_running() const { return running_ && room_.state.ticking(); }
  void take_judges_checksum();
  void announce(const Divergence& divergence);
  void end_match();

  std::unique_ptr<Running> running_;
  bool retries_frame_ = false;
};

}  // namespace parlor::room
