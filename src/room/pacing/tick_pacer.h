#pragma once

#include "room/pacing/control_buffer.h"
#include "room/pacing/pacer.h"

namespace parlor::room {

/// The pacer of a game with ticks. While a match runs, the room cannot wait for each commit, so it runs ahead of the
/// database within a bound, and its time moves by ticks alone. Between matches it waits for each commit.
class TickPacer final : public Pacer {
 public:
  explicit TickPacer(RoomCore& room);

  Millis room_time() const override;
  std::optional<match::Action> next_action() override;
  std::optional<Millis> next_due() const override;
  Verdict check(const journal::Caller& caller, const match::Input& input) const override;
  std::span<const replication::Ack> acks() const override { return controls_.acks(); }
  Release release_of(const match::Action& action) const override;
  void on_applied(const match::Effects& effects, Release release) override;
  void after_release(const journal::HeldReply& reply) override;
  void after_tick() override;
  void on_stored() override { share_tick_bytes(); }
  Verdict take_control(MemberId member, Control control) override;
  void on_write_failed() override;
  bool on_undone() override;
  void on_rules_changed() override { reset_controls(); }
  void on_refresh(const match::Member& member) override;

 private:
  bool leads_to_ticks(const match::Input& input) const;
  void reset_controls();

  TickClock ticks_;
  ControlBuffer controls_;
  boost::unordered_flat_map<MemberId, Viewer> seats_;  // It is filled when a control needs it.
};

}  // namespace parlor::room
