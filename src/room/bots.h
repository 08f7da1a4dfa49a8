#pragma once

#include <map>

#include "room/bot_job.h"

namespace parlor::room {

/// Has the bots of one state think, off the loop, when their turns come. What they decide becomes an ordinary input, so
/// a replay never runs a bot.
class Bots {
 public:
  /// `wake` is called when a bot has decided, and never after this object's destruction.
  Bots(BotPool& pool, const net::ClientKey& client, net::Loop::Task wake)
      : pool_(pool), client_(client), wake_(std::move(wake)) {}

  /// Starts the thinking that is due, and returns an input that has come of it. Throws if the game does.
  std::optional<match::Action> next_action(const match::RoomState& state, Millis room_time);
  /// When next_action() will have thinking to start, in room time.
  std::optional<Millis> next_due(const match::RoomState& state) const;
  /// Drops the thinking that is under way, which then starts again.
  void forget() { jobs_.clear(); }

 private:
  struct Turn {
    Millis began;
    std::shared_ptr<BotJob> job;
  };

  std::optional<Millis> due(const match::RoomState& state, Seat seat) const;
  void think(const match::RoomState& state, Seat seat, Millis room_time);

  BotPool& pool_;
  const net::ClientKey& client_;
  net::Loop::Task wake_;
  std::map<Seat, Turn> jobs_;
  Millis retry_at_ = 0;
};

}  // namespace parlor::room
