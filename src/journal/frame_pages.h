// Reads the stored frames of a match with frame sync.
#pragma once

#include "match/room_state.h"
#include "store/sql.h"

namespace parlor::journal {

/// All that a client needs besides the frames, to run a match again.
struct FrameMatchStart {
  std::int64_t seed = 0;
  int seats = 0;
  int teams = 0;
  int tick_rate = 0;
  Data options;  // These are the options of the game that the clients run.
};
PARLOR_FIELDS(FrameMatchStart, seed, seats, teams, tick_rate, options)

FrameMatchStart match_start_of(const match::RoomState& state);

struct FramePage {
  std::vector<Data> frames;
  std::optional<std::int64_t> next;
};
PARLOR_FIELDS(FramePage, frames, next)

/// Returns the first page of the frames from `first` to `last`. Throws BadValue for a frame that is corrupt.
FramePage read_frame_page(store::Sql& sql, std::string_view match, std::int64_t first, std::int64_t last = INT64_MAX);
/// Returns nothing for a match without frame sync.
std::optional<FrameMatchStart> read_match_start(store::Sql& sql, std::string_view match);

}  // namespace parlor::journal
