// How the seats of a match with frame sync agree on its result, when the server does not run the rules.
#pragma once

#include "match/room_state.h"

namespace parlor::match {

/// The voters are the seats that have not left, and those that left after they had reported. A seat that has dropped
/// or is silent is still a voter, so nobody can decide alone while the others are away.
struct ResultVote {
  explicit ResultVote(const RoomState& state);

  bool can_reach_majority() const { return 2 * (most_alike + voters - reported) > voters; }
  /// With fewer reports the match goes on for any time, so that a false report from a minority changes nothing.
  bool has_half_reported() const { return reported > 0 && 2 * reported >= voters; }

  int voters = 0;
  int reported = 0;
  int most_alike = 0;
  /// More than half of the voters have reported this result. They are of two sides or more, if the voters are.
  std::optional<Data> majority;
};

/// Returns the same bytes for results that mean the same.
Data ballot_of(Result result);
/// Refuses a reported result that does not fit a room with so many seats.
Verdict check_reported_result(const Result& result, int seats);

}  // namespace parlor::match
