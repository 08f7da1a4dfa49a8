#pragma once

#include "services/call.h"

namespace parlor::services::lobby {

struct ListArgs {
  std::optional<std::string> game;
  std::optional<std::string> after;
  std::optional<int> limit;
  std::optional<Data> properties;
  std::optional<Data> options;
};
PARLOR_FIELDS(ListArgs, game, after, limit, properties, options)

struct RoomSummary : match::FirstPlayers {
  std::string room;
  std::string game;
  Data options;
  Millis turn_ms = 0;
  match::Phase phase{};
  int seats = 0;
  int taken = 0;
  int watchers = 0;
  int free = 0;  // So many seats can be taken now.
  bool locked = false;
  Data properties;
};
BOOST_DESCRIBE_STRUCT(RoomSummary, (match::FirstPlayers),
                      (room, game, options, turn_ms, phase, seats, taken, watchers, free, locked, properties))

struct RoomList {
  std::vector<RoomSummary> rooms;
  std::optional<std::string> next;
};
PARLOR_FIELDS(RoomList, rooms, next)

/// Lets a loop answer for its rooms.
void answer_for_listed_rooms(LoopContext& context);

/// Asks each loop for its rooms, so a list is never stale, and rooms pay nothing to be listed.
void list_rooms(Call<RoomList> call, const ListArgs& args);

}  // namespace parlor::services::lobby
