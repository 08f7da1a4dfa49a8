// Frame sync for any game whose rules are in its clients. The room does all the work, so this has only the options.
#pragma once

#include "parlor/frames.h"

namespace parlor::lockstep {

struct Lockstep {
  static constexpr Info info{.name = "lockstep", .frame_sync = true};

  struct Options : FrameSettings {
    int seats = 2;
    std::optional<Data> options{};  // These are for the clients' own game, such as its map.
  };
  struct State {};
  using View = FrameView;

  static int seats(const Options& options) { return options.seats; }
  static FrameSettings frame_settings(const Options& options) { return options; }
  static State setup(const Options&, Step&) { return {}; }
};
BOOST_DESCRIBE_STRUCT(Lockstep::Options, (FrameSettings), (seats, options))

}  // namespace parlor::lockstep
