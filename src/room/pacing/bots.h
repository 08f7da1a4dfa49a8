#pragma once

#include <map>

#include "room/pacing/bot_job.h"

namespace parlor::room {

/// Runs the bots of one room on other threads when their turns come. What they decide becomes an ordinary input, so a
/// replay never runs a bot.
class Bots {
 public:
  /// `wake` is called when a bot has decided, and never after this object's destruction.
  Bots(BotPool& pool, const net::ClientKey& client, net::Loop::Task wake)
      : pool_(pool), client_(client), wake_(std::move(wake)) {}

  /// Starts the jobs that are due, and returns the action of one that has finished. Throws if the game does.
  std::optional<match::Action> next_action(const match::RoomState& state, Millis room_time);
  /// Returns the room time at which next_action() will have a job to start.
  std::optional<Millis> next_due(const match::RoomState& state) const;
  /// Cancels the jobs that are under way. They then start again.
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
