#pragma once

#include "match/room_state.h"
#include "net/workers.h"
#include "room/settings.h"

namespace parlor::room {

/// What the bots of one loop share.
struct BotPool {
  net::Loop& loop;
  net::Workers& bot_workers;
  BotSettings settings;
  Random entropy;
};

/// Returns the room time from which a bot plays for this seat, or nothing if no bot will.
std::optional<Millis> bot_plays_from(const match::RoomState& state, Seat seat, const BotSettings& settings);

/// A bot's work on one view, which runs on another thread. Destroying the job cancels the work.
struct BotJob {
  struct Decision {
    Data choice;  // This is a command, or in a tick game a control.
    std::optional<std::string> failure;
  };

  /// Returns null if the workers are too busy. `wake` is called on the loop once the bot has decided, unless the job is
  /// gone.
  static std::shared_ptr<BotJob> begin(BotPool& pool, net::ClientKey client, const match::RoomState& state, Seat seat,
                                       const net::Loop::Task& wake);

  Data view;
  std::optional<Decision> decision{};
};

}  // namespace parlor::room
