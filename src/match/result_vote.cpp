#include "match/result_vote.h"

#include <set>

#include "protocol/refusals.h"

namespace parlor::match {

ResultVote::ResultVote(const RoomState& state) {
  const RoomData& data = state.data();
  const FrameSync& frames = *data.frames;
  std::set<int> sides;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    if (data.has_quit(seat) && !frames.report_of(seat)) continue;
    ++voters;
    sides.insert(state.side_of(seat));
  }
  reported = static_cast<int>(frames.reports.size());

  std::map<std::string_view, std::vector<Seat>> seats_by_result;
  for (const SeatReport& report : frames.reports) seats_by_result[report.result.encoded()].push_back(report.seat);
  for (const auto& [result, seats] : seats_by_result) {
    const auto alike = static_cast<int>(seats.size());
    most_alike = std::max(most_alike, alike);
    // A seat that claims a win and leaves must not get it only because the others then leave too.
    const bool is_lone_leaver = alike == 1 && data.has_quit(seats.front());
    // Neither may a team vote itself a win because it is the larger one.
    const auto is_of_first_side = [&, first = seats.front()](Seat seat) {
      return state.side_of(seat) == state.side_of(first);
    };
    const bool is_one_sided = sides.size() > 1 && std::ranges::all_of(seats, is_of_first_side);
    if (2 * alike > voters && !is_lone_leaver && !is_one_sided) majority = Data(Node(result));
  }
}

Data ballot_of(Result result) {
  std::ranges::sort(result.winners);
  result.winners.erase(std::unique(result.winners.begin(), result.winners.end()), result.winners.end());
  return encode(result);
}

Verdict check_reported_result(const Result& result, int seats) {
  constexpr std::size_t max_reason_characters = 64;
  const auto is_seat = [seats](Seat seat) { return seat >= 0 && seat < seats; };
  const auto is_place = [](int rank) { return rank >= 0 && rank <= max_seats; };
  if (std::ssize(result.winners) > seats || !std::ranges::all_of(result.winners, is_seat))
    return bad_argument("result: winners: expected seats of this room");
  if (!is_line(result.reason, max_reason_characters) || result.reason == disputed)
    return bad_argument("result: reason: expected up to 64 printable characters, and not \"disputed\"");
  if (std::ssize(result.scores) > seats) return bad_argument("result: scores: expected at most one for each seat");
  if (result.ranks && (std::ssize(*result.ranks) > seats || !std::ranges::all_of(*result.ranks, is_place)))
    return bad_argument("result: ranks: expected at most one for each seat, from 0 to 256");
  return {};
}

}  // namespace parlor::match
