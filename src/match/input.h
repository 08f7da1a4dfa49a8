// Everything that can change a room. A room is the ordered list of these that were applied to it.
#pragma once

#include "match/policy.h"
#include "parlor/game.h"
#include "protocol/player.h"

namespace parlor::match {

inline constexpr int default_bot_level = 2;

/// This is the length of the ids that the server gives to private rooms. It makes 59 bits, so nobody can guess one.
inline constexpr std::size_t private_id_length = 12;

/// A seat's data on its way into a room. A stay lasts from then until the seat is given up.
struct Stay {
  std::int64_t id = 0;  // This names the task that hands the data back. It is 0 if nothing is handed back.
  Data data{};
  std::string name{};  // In a world, this is the character's name.
};
PARLOR_FIELDS(Stay, id, data, name)

/// What a request for a seat brings along. The room takes it out of the input, so it is never stored.
struct EntryRequest {
  std::optional<Data> args{};              // These are for on_enter.
  std::optional<std::string> password{};   // This is its digest.
  std::optional<std::string> character{};  // In a world, this names the character.
};
PARLOR_FIELDS(EntryRequest, args, password, character)

/// If the player is already a member through another session, the new session takes that place over.
struct Join {
  static constexpr std::string_view name = "join";
  Player who;
  MemberPolicy policy;
  bool watch = false;
  std::optional<std::string> game{};  // A frontend that can show only one game names it here.
  bool reclaim_only = false;
  bool matchmade = false;  // The server chose the room.
  bool guessing = false;   // The player's address has tried too many ids that no room has.
  bool queued = false;     // The queue fills a seat of a running match.
  std::optional<Seat> seat{};
  EntryRequest request{};
  std::optional<Stay> stay{};
};
PARLOR_FIELDS(Join, who, policy, watch, game, reclaim_only, matchmade, guessing, queued, seat, request, stay)

struct MatchedPlayer {
  MemberId member = 0;
  Player who;
  MemberPolicy policy;
  std::optional<Data> args{};  // These are for on_enter.
};
PARLOR_FIELDS(MatchedPlayer, member, who, policy, args)

/// Gives the first seats of an empty room to matched players and the next ones to bots, and starts the match.
struct SeatGroup {
  static constexpr std::string_view name = "gather";
  std::vector<MatchedPlayer> players;
  int bot_level = default_bot_level;
  bool rated = false;
  int bots = 0;
  std::vector<Stay> stays{};  // These go by seat, if the game has any.
};
PARLOR_FIELDS(SeatGroup, players, bot_level, rated, bots, stays)

struct Leave {
  static constexpr std::string_view name = "leave";
  static constexpr std::string_view by_restart = "restart";  // This is the reason for a member that cannot resume.
  std::string reason = "left";
  bool keeps_room = false;  // Someone has reserved a seat, so the room stays open even if it is empty now.
};
PARLOR_FIELDS(Leave, reason, keeps_room)

struct SetReady {
  static constexpr std::string_view name = "ready";
  bool ready = true;
};
PARLOR_FIELDS(SetReady, ready)

/// The owner starts a match with those who are ready.
struct StartMatch {
  static constexpr std::string_view name = "start";
};

struct Act {
  static constexpr std::string_view name = "act";
  Data command;
};
PARLOR_FIELDS(Act, command)

struct SetOnline {
  static constexpr std::string_view name = "online";
  bool online = true;
};
PARLOR_FIELDS(SetOnline, online)

struct SetAutoplay {
  static constexpr std::string_view name = "autoplay";
  bool on = true;
};
PARLOR_FIELDS(SetAutoplay, on)

struct AddBot {
  static constexpr std::string_view name = "add_bot";
  int level = default_bot_level;
  std::optional<Seat> seat{};
  std::optional<Data> args{};  // These are for on_enter.
  std::optional<Stay> stay{};
};
PARLOR_FIELDS(AddBot, level, seat, args, stay)

struct Kick {
  static constexpr std::string_view name = "kick";
  std::string player;
};
PARLOR_FIELDS(Kick, player)

/// Without a player, this only asks who is muted.
struct Mute {
  static constexpr std::string_view name = "mute";
  std::optional<std::string> player;
  bool muted = true;
};
PARLOR_FIELDS(Mute, player, muted)

struct BotAct {
  static constexpr std::string_view name = "bot";
  Seat seat = 0;
  Data command;
};
PARLOR_FIELDS(BotAct, seat, command)

struct ClockOut {
  static constexpr std::string_view name = "clock";
  Seat seat = 0;
};
PARLOR_FIELDS(ClockOut, seat)

/// The game's earliest timer is due.
struct FireTimer {
  static constexpr std::string_view name = "ring";
};

/// Changes a seat's control. The control is null while the seat sends none.
struct ControlChange {
  static constexpr bool packed = true;
  Seat seat = 0;
  Data control;
  int lag = 0;
};
PARLOR_FIELDS(ControlChange, seat, control, lag)

/// Runs one or more ticks, each with the controls that changed for it.
struct Tick {
  static constexpr std::string_view name = "tick";
  std::vector<std::vector<ControlChange>> steps;
};
PARLOR_FIELDS(Tick, steps)

/// Ticks go on, after a restart or a failed write.
struct Resume {
  static constexpr std::string_view name = "resume";
};

/// With frame sync, this is the next frame, as it is pushed and stored.
struct RunFrame {
  static constexpr std::string_view name = "frame";
  Data frame;
};
PARLOR_FIELDS(RunFrame, frame)

/// With frame sync, a seat says how the match has ended for its client.
struct ReportResult {
  static constexpr std::string_view name = "report";
  std::int64_t frame = 0;
  Result result;
};
PARLOR_FIELDS(ReportResult, frame, result)

struct Close {
  static constexpr std::string_view name = "close";
  std::string reason;
};
PARLOR_FIELDS(Close, reason)

using Action = std::variant<Act, Join, SeatGroup, Leave, SetReady, StartMatch, SetOnline, SetAutoplay, AddBot, Kick,
                            Mute, BotAct, ClockOut, FireTimer, Tick, Resume, Close, RunFrame, ReportResult>;

struct Input {
  Millis time = 0;
  MemberId member = 0;
  Action action;
};
PARLOR_FIELDS(Input, time, member, action)

}  // namespace parlor::match
