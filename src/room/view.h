// A room as a member sees it. docs/protocol.md describes each key.
#pragma once

#include <map>

#include "room/table.h"

namespace parlor::room {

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
  std::vector<Player> watchers;
};
PARLOR_FIELDS(Roster, owner, seats, watchers)

/// The part that depends on the viewer.
struct Stage {
  Phase phase = Phase::waiting;
  int match = 0;
  std::optional<std::string> match_id;
  std::string at;
  std::optional<Result> result;
  bool rated = false;
  std::vector<std::optional<Millis>> clocks;
  Sheet sheet;
  std::int64_t tick = 0;
  Data view;  // last, so that a tick can replace it in place
};
PARLOR_FIELDS(Stage, phase, match, match_id, at, result, rated, clocks, sheet, tick, view)

/// The part that never changes for a member.
struct Heading {
  std::string room;
  std::string game;
  Data options;
  Start start = Start::ready;
  Millis turn_ms = 0;
  int tick_rate = 0;
  bool listed = true;
  Viewer seat;
};
PARLOR_FIELDS(Heading, room, game, options, start, turn_ms, tick_rate, listed, seat)

/// The roster comes last, so that a reader of the rest does not have to step over it.
struct RoomView : Heading, Stage, Roster {};
BOOST_DESCRIBE_STRUCT(RoomView, (Heading, Stage, Roster), ())

inline constexpr std::size_t max_game_data_bytes = 96 << 10;  // a view or an event; so that it fits a frame as JSON

/// Throws unless every client could be sent this.
void vet_game_data(Node data);
/// The same for the successor of what has been vetted, which needs a look only at the patch between them.
void vet_game_change(Node data, Node patch);

Roster roster_of(const Table& table);
Stage stage_of(const Table& table, Viewer viewer);
Data whole_view(const Table& table, Viewer viewer);

/// What a client makes of its whole view with the data of a `tick` push.
Data after_tick(Node view, Node push);

/// What a client makes of the list of entities in one.
using Entities = std::map<std::uint64_t, Data>;
void apply_entities(Entities& entities, Node list);

}  // namespace parlor::room
