#pragma once

#include "room/publisher.h"
#include "room/thought.h"

namespace parlor::room {

/// One step's worth of a player's stick and buttons.
struct Control {
  static constexpr bool packed = true;
  std::int64_t seq = 0;
  std::int64_t seen = 0;  // the tick at which the player's screen showed the others
  Data fields;
};
PARLOR_FIELDS(Control, seq, seen, fields)

/// Where the controls of a table wait for their ticks. Each tick takes one from each seat, in the order sent, so a
/// client can tell exactly what its own will do, and sending more gains nothing. A seat whose control is late sits that
/// tick out, and from then on has one more in hand: the buffer grows to the link's jitter by itself.
class Helm {
 public:
  Helm(BotHall& bots, const net::ClientKey& client, int seats)
      : bots_(bots), client_(client), lanes_(seats), acks_(seats) {}

  /// Throws BadValue if the game does not take this control.
  void add(const Table& table, Seat seat, Control control);
  /// Forgets a seat's controls and their numbers, for a client that is about to start afresh.
  void reset(Seat seat);

  /// Takes the controls for the next tick, and returns those that differ from the last. Throws if a bot fails.
  std::vector<Steer> take(const Table& table);
  std::span<const Ack> acks() const { return acks_; }

 private:
  struct Lane {
    std::vector<Control> waiting;
    std::int64_t last_seq = 0;
    std::shared_ptr<Thought> thought;
    Data bots_choice;
    Millis next_thought_at = 0;
  };

  Steering take_from_player(const Table& table, Seat seat);
  Steering take_from_bot(const Table& table, Seat seat);

  BotHall& bots_;
  const net::ClientKey& client_;
  std::vector<Lane> lanes_;
  std::vector<Ack> acks_;
};

}  // namespace parlor::room
