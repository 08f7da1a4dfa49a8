// Everything that can change a room. A room is the ordered list of these that were applied to it.
#pragma once

#include "match/policy.h"
#include "parlor/game.h"
#include "protocol/player.h"

namespace parlor::match {

inline constexpr int default_bot_level = 2;

/// This is the length of the ids that the server gives to private rooms. It makes 59 bits, so nobody can guess one.
inline constexpr std::size_t private_id_length = 12;

/// A stored character that is about to enter a world.
struct Character {
  std::int64_t id = 0;
  std::int64_t version = 0;
  std::string name;
  Data data;
};
PARLOR_FIELDS(Character, id, version, name, data)

/// If the player is already a member through another session, the new session takes that place over.
struct Join {
  static constexpr std::string_view name = "join";
  Player who;
  MemberPolicy policy;
  bool watch = false;
  std::optional<std::string> game{};  // A frontend that can show only one game names it here.
  bool reclaim_only = false;
  std::optional<Character> character{};
  bool matchmade = false;  // The server chose the room.
  bool guessing = false;   // The player's address has tried too many ids that no room has.
};
PARLOR_FIELDS(Join, who, policy, watch, game, reclaim_only, character, matchmade, guessing)

struct MatchedPlayer {
  MemberId member = 0;
  Player who;
  MemberPolicy policy;
};
PARLOR_FIELDS(MatchedPlayer, member, who, policy)

/// Seats matched players in an empty room, gives the other seats to bots, and starts the match.
struct SeatGroup {
  static constexpr std::string_view name = "gather";
  std::vector<MatchedPlayer> players;
  int bot_level = default_bot_level;
  bool rated = false;
};
PARLOR_FIELDS(SeatGroup, players, bot_level, rated)

struct Leave {
  static constexpr std::string_view name = "leave";
  static constexpr std::string_view by_restart = "restart";  // This is the reason for a member that cannot resume.
  std::string reason = "left";
};
PARLOR_FIELDS(Leave, reason)

struct SetReady {
  static constexpr std::string_view name = "ready";
  bool ready = true;
};
PARLOR_FIELDS(SetReady, ready)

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
};
PARLOR_FIELDS(AddBot, level)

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

struct Close {
  static constexpr std::string_view name = "close";
  std::string reason;
};
PARLOR_FIELDS(Close, reason)

using Action = std::variant<Act, Join, SeatGroup, Leave, SetReady, SetOnline, SetAutoplay, AddBot, Kick, Mute, BotAct,
                            ClockOut, FireTimer, Tick, Resume, Close>;

struct Input {
  Millis time = 0;
  MemberId member = 0;
  Action action;
};
PARLOR_FIELDS(Input, time, member, action)

}  // namespace parlor::match
