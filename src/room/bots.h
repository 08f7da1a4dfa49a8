#pragma once

#include <map>

#include "room/thought.h"

namespace parlor::room {

/// Has the bots of one table think, off the loop, when their turns come. What they decide becomes an ordinary input, so
/// a replay never runs a bot.
class Bots {
 public:
  /// `wake` is called when a bot has decided, and never after this object's destruction.
  Bots(BotHall& hall, const net::ClientKey& client, net::Loop::Task wake)
      : hall_(hall), client_(client), wake_(std::move(wake)) {}

  /// Starts the thinking that is due, and returns an input that has come of it. Throws if the game does.
  std::optional<Action> next_action(const Table& table, Millis room_time);
  /// When next_action() will have thinking to start, in room time.
  std::optional<Millis> next_due(const Table& table) const;
  /// Drops the thinking that is under way, which then starts again.
  void forget() { thoughts_.clear(); }

 private:
  struct Turn {
    Millis began;
    std::shared_ptr<Thought> thought;
  };

  std::optional<Millis> due(const Table& table, Seat seat) const;
  void think(const Table& table, Seat seat, Millis room_time);

  BotHall& hall_;
  const net::ClientKey& client_;
  net::Loop::Task wake_;
  std::map<Seat, Turn> thoughts_;
  Millis retry_at_ = 0;
};

}  // namespace parlor::room
