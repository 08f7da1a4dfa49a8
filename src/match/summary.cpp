#include "match/summary.h"

namespace parlor::match {

MatchSummary summary_of(const RoomState& state, Millis now, bool has_replay) {
  const RoomData& data = state.data();
  MatchSummary summary{.match = *data.match_id,
                       .room = data.room,
                       .game = std::string(state.info().name),
                       .options = data.options,
                       .players = data.players,
                       .result = *data.result,
                       .quitters = data.quitters,
                       .replaced = data.extra().replaced,
                       .rated = data.rated,
                       .finished_at = now,
                       .replay = has_replay};
  while (!summary.players.empty() && summary.players.back().player.empty()) summary.players.pop_back();
  return summary;
}

}  // namespace parlor::match
