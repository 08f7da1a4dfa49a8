#pragma once

#include "replication/replicator.h"
#include "room/pacing/bot_job.h"
#include "room/pacing/control.h"

namespace parlor::room {

/// Holds the controls of a room until their ticks. Each tick takes one from each seat, in the order sent. So a client
/// can tell exactly what its own controls will do, and sending more gains nothing. A seat whose control is late has
/// none in that tick, and from then on has one more waiting. So the buffer grows by itself to match the link's jitter.
class ControlBuffer {
 public:
  ControlBuffer(BotPool& bots, const net::ClientKey& client, int seats)
      : bots_(bots), client_(client), seats_(seats), acks_(seats) {}

  /// Throws BadValue if the game does not take this control.
  void add(const match::RoomState& state, Seat seat, Control control);
  /// Forgets a seat's controls and their numbers, for a client that is about to start afresh.
  void reset(Seat seat);

  /// Takes the controls for the next tick, and returns those that differ from the last. Throws if a bot fails.
  std::vector<match::ControlChange> take(const match::RoomState& state);
  std::span<const replication::Ack> acks() const { return acks_; }

 private:
  struct SeatControls {
    std::vector<Control> waiting;
    std::int64_t last_seq = 0;
    std::optional<Data> last_sent;  // A player mostly repeats this, and then it needs no second check.
    Data last_checked;
    std::shared_ptr<BotJob> job;
    Data bots_choice;
    Millis next_job_at = 0;
  };

  match::SeatControl take_from_player(const match::RoomState& state, Seat seat);
  match::SeatControl take_from_bot(const match::RoomState& state, Seat seat);

  BotPool& bots_;
  const net::ClientKey& client_;
  std::vector<SeatControls> seats_;
  std::vector<replication::Ack> acks_;
};

}  // namespace parlor::room
