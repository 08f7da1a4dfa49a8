// Frame sync, in which every client runs the game and the server only puts their inputs in order.
// docs/frame-protocol.md is the manual.
//
// The built-in game `lockstep` serves any such game. A game of your own is needed only for the server to be the judge:
//
//   struct MyGame {
//     static constexpr Info info{.name = "mygame", .seats = 2, .frame_sync = true};
//     struct Options; struct State;
//     using View = FrameView;                                     // the room makes it, so there is no view()
//
//     static State setup(const Options&, Step&);                  // takes its chance from Step::frame_seed()
//     static void run_frame(State&, const InputFrame&, Step&);    // may finish the match
//     static FrameSettings frame_settings(const Options&);        // optional
//   };
//
// A client's snapshot is the encoded State, and its checksum is the SHA-256 of that.
#pragma once

#include "parlor/game.h"

namespace parlor {

/// How the frames of one room run. The room refuses values that are out of range.
struct FrameSettings {
  int tick_rate = 30;         // This is 1 to 120 frames a second.
  int teams = 0;              // A seat's team is its number modulo this.
  int checksum_interval = 0;  // This counts frames. 0 means one second.
  int snapshot_interval = 0;  // This counts frames. 0 means 30 seconds.
  Millis watch_delay_ms = 0;
  bool operator==(const FrameSettings&) const = default;
};
PARLOR_FIELDS(FrameSettings, tick_rate, teams, checksum_interval, snapshot_interval, watch_delay_ms)

/// What the members of a room see of a game with frame sync.
struct FrameView {
  std::int64_t seed = 0;  // It is below 2^53, so that JavaScript can hold it.
  int checksum_interval = 0;
  bool judged = false;          // The server runs the rules too, and decides the result.
  std::vector<Seat> loading{};  // The queue has seated these players, and they have not said yet that they are ready.
};
PARLOR_FIELDS(FrameView, seed, checksum_interval, judged, loading)

struct FrameInput {
  static constexpr bool packed = true;
  Seat seat = 0;
  Data data;  // A client may have sent any value.
};
PARLOR_FIELDS(FrameInput, seat, data)

struct InputFrame {
  static constexpr bool packed = true;
  std::int64_t number = 0;  // Frames count from 1 in each match.
  std::vector<FrameInput> inputs{};
  std::vector<Seat> left{};  // These seats have left for good.
};
PARLOR_FIELDS(InputFrame, number, inputs, left)

}  // namespace parlor
