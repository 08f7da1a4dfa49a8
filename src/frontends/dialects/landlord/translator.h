#pragma once

#include "frontends/dialects/landlord/messages.h"
#include "games/doudizhu/doudizhu.h"
#include "replication/view.h"

namespace parlor::dialects::landlord {

/// Tells one seated client what happens in its room. It must see every view, since it tells one step for each. A
/// player's id is the seat's number plus one, so a bot that finishes a hand keeps the id of whoever left.
class Translator {
 public:
  using Messages = std::vector<Message>;

  Messages see(Node room_view);
  /// Returns the messages for a client that has lost its seat. The protocol has no message that says so.
  Messages farewell() const;

  // These answer requests.
  Message own_record(Type type) const;
  Message all_players() const;
  Message play_to_beat() const;
  Messages refusal_of_play() const;

  bool playing() const { return room_.phase == match::Phase::playing; }
  bool ready() const { return own_seat().ready; }
  bool autoplay() const { return own_seat().autoplay; }

 private:
  Messages tell_deal() const;
  Messages tell_move() const;
  Messages tell_end() const;
  Message turn() const;
  std::vector<PlayerRecord> records() const;
  PlayerRecord record_of(Seat seat) const;
  std::string shown_name(Seat seat) const;
  const replication::SeatView& own_seat() const { return *room_.seats[*room_.seat]; }

  replication::RoomView room_;
  doudizhu::DouDizhu::View game_;
};

}  // namespace parlor::dialects::landlord
