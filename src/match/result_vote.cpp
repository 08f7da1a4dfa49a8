#include "match/result_vote.h"

#include "protocol/refusals.h"

namespace parlor::match {

ResultVote::ResultVote(const RoomData& data) {
  const FrameSync& frames = *data.frames;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    if (!data.has_quit(seat) || frames.report_of(seat)) ++voters;
  }
  reported = static_cast<int>(frames.reports.size());

  std::map<std::string_view, int> counts;
  for (const auto& [seat, result] : frames.reports) {
    const int alike = ++counts[result.encoded()];
    most_alike = std::max(most_alike, alike);
    // A seat that claims a win and leaves must not get it only because the others then leave too.
    const bool is_lone_leaver = alike == 1 && data.has_quit(seat);
    if (2 * alike > voters && !is_lone_leaver) majority = result;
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
