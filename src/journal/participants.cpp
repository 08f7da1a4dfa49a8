#include "journal/participants.h"

#include <algorithm>
#include <set>

namespace parlor::journal {
namespace {

constexpr int last_place = max_seats + 1;

struct Standing {
  int side = 0;
  int place = 0;
};

bool has_won(const Result& result, Seat seat) { return std::ranges::count(result.winners, seat) > 0; }

int rank_of(const Result& result, Seat seat) {
  const int rank = result.ranks && seat < std::ssize(*result.ranks) ? (*result.ranks)[seat] : 0;
  return rank == 0 ? last_place : rank;
}

/// Returns each seat's place by its score. That needs a single winner at one end of the scores, who shows whether
/// more points are better.
std::optional<std::vector<int>> places_by_score(const match::RoomData& data) {
  const Result& result = *data.result;
  if (result.scores.empty() || result.winners.size() != 1) return std::nullopt;
  const Seat winner = result.winners.front();
  if (winner < 0 || winner >= data.seats) return std::nullopt;

  std::set<std::int64_t> others;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    if (seat != winner && !data.players[seat].player.empty()) others.insert(result.scores[seat]);
  }
  if (others.empty()) return std::nullopt;
  const bool more_is_better = result.scores[winner] >= *others.rbegin();
  if (!more_is_better && result.scores[winner] > *others.begin()) return std::nullopt;

  std::vector<int> places;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    const auto lower = static_cast<int>(std::distance(others.begin(), others.lower_bound(result.scores[seat])));
    places.push_back(1 + (more_is_better ? static_cast<int>(others.size()) - lower : lower));
  }
  places[winner] = 0;
  return places;
}

/// A team has the best place of any of its seats.
std::vector<Standing> standings_of_teams(const match::RoomData& data, int teams) {
  const Result& result = *data.result;
  std::vector<int> places(teams, last_place);
  for (Seat seat = 0; seat < data.seats; ++seat) {
    const int place = !result.ranks && has_won(result, seat) ? 1 : rank_of(result, seat);
    places[seat % teams] = std::min(places[seat % teams], place);
  }
  std::vector<Standing> standings;
  for (Seat seat = 0; seat < data.seats; ++seat) standings.push_back({seat % teams, places[seat % teams]});
  return standings;
}

/// Without teams or ranks, those who have fared alike are one side. In a draw, each is a side of their own.
std::vector<Standing> standings_of_seats(const match::RoomData& data) {
  const Result& result = *data.result;
  const std::optional<std::vector<int>> by_score = places_by_score(data);
  std::set<bool> outcomes;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    if (match::is_person(data.players[seat])) outcomes.insert(has_won(result, seat));
  }

  std::vector<Standing> standings;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    if (result.ranks) {
      standings.push_back({seat, rank_of(result, seat)});
    } else if (by_score) {
      standings.push_back({(*by_score)[seat], (*by_score)[seat]});
    } else {
      const int place = has_won(result, seat) ? 0 : 1;
      standings.push_back({outcomes.size() == 1 ? seat : place, place});
    }
  }
  return standings;
}

}  // namespace

std::vector<Participant> participants_of(const match::RoomState& state) {
  const match::RoomData& data = state.data();
  const Result& result = *data.result;
  const int teams = state.teams();
  const std::vector<Standing> standings = teams > 0 ? standings_of_teams(data, teams) : standings_of_seats(data);

  std::vector<Participant> people;
  for (Seat seat = 0; seat < data.seats; ++seat) {
    const Player& who = data.players[seat];
    if (!match::is_person(who)) continue;
    // Where a match goes on without them, the game may give leavers the places that they had earned.
    const bool keeps_place = state.allows_empty_seats() && teams == 0 && rank_of(result, seat) != last_place;
    const bool had_finished = data.frames && data.frames->report_of(seat);
    people.push_back({.player = who.player,
                      .name = who.name,
                      .side_won = has_won(result, seat),
                      .quit = data.has_quit(seat) && !keeps_place && !had_finished,
                      .excused = std::ranges::count(data.excused, seat) > 0,
                      .side = standings[seat].side,
                      .place = standings[seat].place});
  }
  for (const ReplacedPlayer& who : data.extra().replaced) {
    const Standing standing = teams > 0 ? standings[who.seat] : Standing{-1, last_place + 1};
    people.push_back(
        {.player = who.player, .name = who.name, .quit = true, .side = standing.side, .place = standing.place});
  }
  return people;
}

}  // namespace parlor::journal
