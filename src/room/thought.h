#pragma once

#include "net/workers.h"
#include "room/table.h"

namespace parlor::room {

struct BotSettings {
  Millis delay_ms = 800;
  Millis cover_after_ms = 3000;  // long enough for a reload or a restart
};

/// What the bots of one loop share.
struct BotHall {
  net::Loop& loop;
  net::Workers& thinkers;
  BotSettings settings;
  Random entropy;
};

/// The room time from which a bot plays for this seat, if one is to.
std::optional<Millis> bot_plays_from(const Table& table, Seat seat, const BotSettings& settings);

/// A bot's thinking about one view, which goes on away from the loop. Destroying it calls the thinking off.
struct Thought {
  struct Decision {
    Data choice;  // a command, or in a tick game a control
    std::optional<std::string> failure;
  };

  /// Null if the thinkers are too busy. `wake` is called on the loop with the decision, unless the thought is gone.
  static std::shared_ptr<Thought> begin(BotHall& hall, net::ClientKey client, const Table& table, Seat seat,
                                        const net::Loop::Task& wake);

  Data view;
  std::optional<Decision> decision{};
};

}  // namespace parlor::room
