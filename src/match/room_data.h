// The state of a room, apart from its game's own state. The names of the fields are stored, so they cannot change.
#pragma once

#include <algorithm>

#include "base/boxed.h"
#include "match/frame_sync.h"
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
  Boxed<std::vector<std::string>> muted{};

  bool has_muted(const std::string& player) const { return muted && std::ranges::count(*muted, player) > 0; }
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

/// Each seat has a SeatState in a game with turns or ticks, and in a room whose seats have data.
struct SeatState {
  std::optional<int> bot{};  // This is the bot's level, if a bot and no person sits here.
  bool autoplay = false;
  std::optional<Millis> awaited_since{};
  std::optional<Millis> dropped_at{};
  int overruled = 0;  // This counts how often in this match a clock or a bot has acted for the seat.
  SeatControl steering{};
  std::optional<TurnClock> clock{};
  std::int64_t stay = 0;  // See Stay::id.
  Data data{};            // It outlasts the stay, because the view of a finished match may still show it.

  void begin_turn(Millis now) {
    awaited_since = now;
    clock = {now, dropped_at.has_value()};
  }
};
PARLOR_FIELDS(SeatState, bot, autoplay, awaited_since, dropped_at, overruled, steering, clock, stay, data)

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

/// Few rooms have any of these, so they are kept apart.
struct Extras {
  std::string password{};  // This is a digest, or empty.
  Data properties = encode(std::monostate());
  std::vector<Seat> sitting_out{};  // These players were not ready when the match began, and are not part of it.
  std::vector<ReplacedPlayer> replaced{};
  std::vector<std::string> lineup{};  // These players began a rated match that others can join.
};
PARLOR_FIELDS(Extras, password, properties, sitting_out, replaced, lineup)

struct FirstPlayers {
  std::vector<std::string> players{};  // These are their names.
  std::vector<bool> guests{};
};
PARLOR_FIELDS(FirstPlayers, players, guests)

struct RoomData {
  std::string room;
  std::uint32_t instance = 0;  // This tells the room from an earlier one with the same id.
  int seats = 0;
  int min_seats = 0;  // It is 0 if the game has no range of seats.
  Seat first_seat = 0;
  Data options;
  RoomPolicy policy;
  Random random;
  std::vector<Member> members{};    // They are in order of arrival.
  std::vector<SeatState> chairs{};  // This is indexed by seat. It is empty while no seat needs any of it.
  std::vector<std::string> kicked{};
  Phase phase = Phase::waiting;
  int matches = 0;
  std::optional<std::string> match_id{};
  std::vector<Player> players{};  // A match with an id has the last player of each seat here, or an empty one.
  std::vector<Seat> quitters{};   // The last players of these seats have left.
  std::vector<Seat> excused{};    // These quitters had been kept waiting by others, with no clock to end the wait.
  Millis time = 0;
  std::int64_t tick = 0;            // This is the number of ticks in this match so far.
  std::vector<GameTimer> alarms{};  // These are the game's timers. The earliest comes first.
  Boxed<Result> result{};
  ScoreSheet sheet{};
  /// This is a FinishedMatch, or null. It is kept encoded, because it is seldom read and is smaller that way.
  Data last_match{};
  std::vector<Seat> yet_to_move{};  // In a match that the queue has paired, these people have not moved yet.
  Boxed<Extras> extras{};
  Boxed<FrameSync> frames{};  // Only a game with frame sync has this.
  bool rated = false;
  bool closed = false;
  bool matchmade = false;         // The server has seated strangers here.
  bool had_company = false;       // Two people have sat here at the same time.
  bool marks_guests = false;      // This is false in a room that was stored in format 5.
  bool is_past_format_5 = false;  // See match/format_5.h.
  bool is_finite =
      false;  // Its game may store no NaN or infinity. This is false in a room that was stored in format 5.

  const Extras& extra() const;
  Extras& change_extra() { return extras ? *extras : extras.emplace(); }
  bool is_locked() const { return extras && !extras->password.empty(); }
  bool sits_out(Seat seat) const { return extras && std::ranges::count(extras->sitting_out, seat) > 0; }
  bool has_quit(Seat seat) const { return std::ranges::count(quitters, seat) > 0; }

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
  /// Returns for each seat whether a person or a bot has it.
  std::vector<bool> taken_seats() const;
  int watchers() const { return static_cast<int>(members.size()) - people_seated(); }
};
PARLOR_FIELDS(RoomData, room, instance, options, policy, seats, random, members, chairs, kicked, phase, closed, matches,
              match_id, players, quitters, rated, first_seat, time, tick, alarms, result, sheet, last_match,
              yet_to_move, matchmade, had_company, marks_guests, excused, min_seats, extras, is_past_format_5,
              is_finite, frames)

/// Returns what a room stores of a password's digest, so that two rooms with one password do not look alike.
std::string salted(const RoomData& room, std::string_view password_digest);

Player bot_in(Seat seat);
inline bool is_bot(std::string_view player) { return player.starts_with("bot:"); }
inline bool is_person(const Player& who) { return !who.player.empty() && !is_bot(who.player); }

inline std::optional<Millis> sooner(std::optional<Millis> one, std::optional<Millis> other) {
  return one && (!other || *one < *other) ? one : other;
}

}  // namespace parlor::match
