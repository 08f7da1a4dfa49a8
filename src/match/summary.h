#pragma once

#include "match/room_state.h"
#include "parlor/match_summary.h"

namespace parlor::match {

/// Returns the summary of the match that has just ended.
MatchSummary summary_of(const RoomState& state, Millis now, bool has_replay);

}  // namespace parlor::match
