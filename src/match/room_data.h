// The state of a room, apart from its game's own state. The names of the fields are stored, so they cannot change.
#pragma once

#include "match/input.h"

namespace parlor::match {

enum class Phase { waiting, playing, over };
PARLOR_ENUM(Phase, waiting, playing, over)

struct Member {
  MemberId id = 0;
  Player who;
  MemberPolicy policy;
  Viewer seat;
  bool ready = false;
  bool online = true;
  bool may_lack_result = false;  // The member played the last match, and has asked nothing of the room since it ended.
  std::vector<std::string> muted{};
};
PARLOR_FIELDS(Member, id, who, policy, seat, ready, online, muted, may_lack_result)

/// A seat has a TurnClock while the game waits for that seat.
struct TurnClock {
  Millis turn_began = 0;       // The seat's own commands restart its clock, but do not change this.
  bool awaits_return = false;  // The player had no link when the turn began, and cannot know of the turn yet.
};
PARLOR_FIELDS(TurnClock, turn_began, awaits_return)

/// The control that a seat last sent, and the lag that came with it.
struct SeatControl {
  Data control{};
  int lag = 0;
  bool operator==(const SeatControl&) const = default;
};
PARLOR_FIELDS(SeatControl, control, lag)

/// Each seat has a SeatState in a game with turns or ticks.
struct SeatState {
  std::optional<int> bot{};  // This is the bot's level, if a bot and no person sits here.
  bool autoplay = false;
  std::optional<Millis> awaited_since{};
  std::optional<Millis> dropped_at{};
  int overruled = 0;  // This counts how often in this match a clock or a bot has acted for the seat.
  SeatControl steering{};
  std::optional<std::int64_t> character{};  // This is the id of the character in this seat.
  std::optional<TurnClock> clock{};

  void begin_turn(Millis now) {
    awaited_since = now;
    clock = {now, dropped_at.has_value()};
  }
};
PARLOR_FIELDS(SeatState, bot, autoplay, awaited_since, dropped_at, overruled, steering, character, clock)

struct GameTimer {
  Millis due = 0;
  TimerId id = 0;
  auto operator<=>(const GameTimer&) const = default;
};
PARLOR_FIELDS(GameTimer, due, id)

/// Holds the scores of the matches since a seat last got a new player.
struct ScoreSheet {
  std::vector<std::int64_t> totals;
  std::vector<std::vector<std::int64_t>> rounds;

  void add(const std::vector<std::int64_t>& scores);
};
PARLOR_FIELDS(ScoreSheet, totals, rounds)

/// This is kept after the view of the match is gone, for a player who has missed the result.
struct FinishedMatch {
  std::optional<std::string> match_id;
  Result result;
  bool rated = false;
};
PARLOR_FIELDS(FinishedMatch, match_id, result, rated)

struct FirstPlayers {
  std::vector<std::string> players{};  // These are their names.
  std::vector<bool> guests{};
};
PARLOR_FIELDS(FirstPlayers, players, guests)

struct RoomData {
  std::string room;
  std::uint32_t instance = 0;  // This tells the room from an earlier one with the same id.
  int seats = 0;
  Data options;
  RoomPolicy policy;
  Random random;
  std::vector<Member> members{};    // They are in order of arrival.
  std::vector<SeatState> chairs{};  // This is indexed by seat. It is empty in a game without turns or ticks.
  std::vector<std::string> kicked{};
  Phase phase = Phase::waiting;
  int matches = 0;
  std::optional<std::string> match_id{};
  std::vector<Player> players{};  // They had the seats when the match began.
  std::vector<Seat> quitters{};
  std::vector<Seat> excused{};  // These quitters had been kept waiting by others, with no clock to end the wait.
  Millis time = 0;
  std::int64_t tick = 0;            // This is the number of ticks in this match so far.
  std::vector<GameTimer> alarms{};  // These are the game's timers. The earliest comes first.
  std::optional<Result> result{};
  ScoreSheet sheet{};
  /// This is a FinishedMatch, or null. It is kept encoded, because it is seldom read and is smaller that way.
  Data last_match{};
  std::vector<Seat> yet_to_move{};  // In a match that the queue has paired, these people have not moved yet.
  Seat first_seat = 0;
  bool rated = false;
  bool closed = false;
  bool matchmade = false;     // The server has seated strangers here.
  bool had_company = false;   // Two people have sat here at the same time.
  bool marks_guests = false;  // This is false in a room that was stored in format 5.

  const Member* find(MemberId id) const;
  const Member* find_player(const std::string& player) const;
  const Member* person_in(Seat seat) const;
  const Member* owner() const;
  bool has_bot_in(Seat seat) const { return !chairs.empty() && chairs[seat].bot; }
  std::optional<Seat> seat_of_bot(const std::string& player) const;
  std::optional<Millis> deadline_of(const SeatState& chair) const;

  /// Returns up to eight people who have a seat, for a list of rooms.
  FirstPlayers first_players() const;
  int people_seated() const;
  int people_online() const;  // This counts only people who have a seat.
  int bots() const;
  int watchers() const { return static_cast<int>(members.size()) - people_seated(); }
};
PARLOR_FIELDS(RoomData, room, instance, options, policy, seats, random, members, chairs, kicked, phase, closed, matches,
              match_id, players, quitters, rated, first_seat, time, tick, alarms, result, sheet, last_match,
              yet_to_move, matchmade, had_company, marks_guests, excused)

Player bot_in(Seat seat);
inline bool is_bot(const Player& who) { return who.player.starts_with("bot:"); }

inline std::optional<Millis> sooner(std::optional<Millis> one, std::optional<Millis> other) {
  return one && (!other || *one < *other) ? one : other;
}

}  // namespace parlor::match
