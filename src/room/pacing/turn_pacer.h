#pragma once

#include "room/pacing/bots.h"
#include "room/pacing/pacer.h"

namespace parlor::room {

/// The pacer of a game without ticks. Each input is stored before the next is taken. Bots and turn clocks move for
/// the seats that the game waits for, and the room's time stands still whenever the server keeps players from moving.
class TurnPacer final : public Pacer {
 public:
  explicit TurnPacer(RoomCore& room);

  void update() override;
  bool is_waiting() const override { return turns_ && turns_->ping.is_under_way; }
  std::optional<match::Action> overdue_action() override;
  std::optional<Millis> next_due() const override;
  void before_release(const journal::HeldReply& reply) override;
  Verdict take_control(MemberId member, Control control) override;
  void on_write_failed() override;
  void on_rules_changed() override;
  void before_view(MemberId member) override { send_time(member); }
  void on_node_lost(const match::Member& member) override;
  bool end_ping() override { return turns_ && std::exchange(turns_->ping.is_under_way, false); }

 private:
  /// The last time that a node was asked whether it is alive.
  struct Ping {
    cluster::NodeId node = 0;
    Millis room_time = 0;
    bool is_under_way = false;
  };

  /// A room whose game has no turns does not pay for these.
  struct Turns {
    Bots bots;
    Ping ping{};
  };

  bool waits_after_restart() const;
  std::optional<match::Action> clock_out_or_ping(Seat seat, Millis deadline);
  void send_time(MemberId member) const;
  void send_time_if_drifted();

  std::unique_ptr<Turns> turns_;
};

}  // namespace parlor::room
