// The relay is for games that keep their logic in the client. It has seats and signals, and no rules.
#pragma once

#include "parlor/game.h"

namespace parlor::relay {

struct Relay {
  static constexpr Info info{.name = "relay", .drop_in = true, .signals = true, .endless = true};

  struct Options {
    int seats = 16;
  };
  struct State {};
  struct View {};

  static int seats(const Options& options) { return options.seats; }
  static State setup(const Options&, Step&) { return {}; }
  static View view(const State&, Viewer) { return {}; }
};
PARLOR_FIELDS(Relay::Options, seats)

}  // namespace parlor::relay
