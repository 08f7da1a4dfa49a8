// A room as a member sees it. docs/protocol.md describes each key.
#pragma once

#include "match/room_state.h"
#include "protocol/game_data.h"
#include "protocol/notice.h"

namespace parlor::replication {

struct SeatView {
  std::string player;
  std::string name;
  bool ready = false;
  bool online = true;
  std::optional<int> bot{};
  bool autoplay = false;
  bool guest = false;
};
PARLOR_FIELDS(SeatView, player, name, guest, ready, online, bot, autoplay)

/// The part that is the same for every member.
struct Roster {
  std::optional<std::string> owner;
  std::vector<std::optional<SeatView>> seats;
  std::vector<Seat> sitting_out;
  std::vector<Player> watchers;
};
PARLOR_FIELDS(Roster, owner, seats, sitting_out, watchers)

/// The part that depends on the viewer.
struct MatchView {
  match::Phase phase = match::Phase::waiting;
  int match = 0;
  std::optional<std::string> match_id;
  std::string at;
  std::optional<Result> result;
  bool rated = false;
  std::vector<std::optional<Millis>> clocks;
  match::ScoreSheet sheet;
  std::int64_t tick = 0;
  Data view;  // This comes last, so that a tick can replace it in place.
};
PARLOR_FIELDS(MatchView, phase, match, match_id, at, result, rated, clocks, sheet, tick, view)

/// The part that never changes for a member.
struct RoomHeader {
  std::string room;
  std::string game;
  Data options;
  match::Start start = match::Start::ready;
  Millis turn_ms = 0;
  int tick_rate = 0;
  bool listed = true;
  bool locked = false;
  int min_seats = 0;
  int teams = 0;
  bool late_join = false;
  Viewer seat;
};
PARLOR_FIELDS(RoomHeader, room, game, options, start, turn_ms, tick_rate, listed, locked, min_seats, teams, late_join,
              seat)

/// The roster comes last, so that a reader of the rest does not have to step over it.
struct RoomView : RoomHeader, MatchView, Roster {};
BOOST_DESCRIBE_STRUCT(RoomView, (RoomHeader, MatchView, Roster), ())

Roster roster_of(const match::RoomState& state);
MatchView match_view_of(const match::RoomState& state, Viewer viewer);
MatchView match_view_of(const match::RoomState& state, Viewer viewer, Data game_view);
Data whole_view(const match::RoomState& state, Viewer viewer);
/// In a game with ticks, a view that is not for the plain form also has the types by which its patches go.
NoticePtr whole_view_notice(const match::RoomState& state, Viewer viewer, PatchForm form);

}  // namespace parlor::replication
