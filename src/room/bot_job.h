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

/// The room time from which a bot plays for this seat, if one is to.
std::optional<Millis> bot_plays_from(const match::RoomState& state, Seat seat, const BotSettings& settings);

/// A bot's thinking about one view, which goes on away from the loop. Destroying it calls the thinking off.
struct BotJob {
  struct Decision {
    Data choice;  // a command, or in a tick game a control
    std::optional<std::string> failure;
  };

  /// Null if the bot_workers are too busy. `wake` is called on the loop with the decision, unless the job is gone.
  static std::shared_ptr<BotJob> begin(BotPool& pool, net::ClientKey client, const match::RoomState& state, Seat seat,
                                       const net::Loop::Task& wake);

  Data view;
  std::optional<Decision> decision{};
};

}  // namespace parlor::room
