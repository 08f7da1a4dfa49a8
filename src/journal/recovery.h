// Tables out of the database: a room after a restart, or a finished match for a second run.
#pragma once

#include "cluster/map.h"
#include "journal/journal.h"
#include "match/catalog.h"

namespace parlor::journal {

struct Recovered {
  match::RoomState state;
  Journal journal;
};

/// For a player who was stored in format 5, which did not say.
void mark_if_guest(store::Sql& sql, Player& who);

/// Calls `take` with each stored room. One that cannot be restored is logged and set aside, with its data.
void recover_rooms(store::Sql& sql, const match::Catalog& games, const std::function<void(Recovered)>& take);

struct RecoveredRooms {
  std::vector<Recovered> rooms;
  std::map<std::string, std::string> failures;  // by room
};
/// Only reads. Throws SqlError.
RecoveredRooms recover_shards(store::Sql& sql, const match::Catalog& games, const cluster::Shards& shards);
void set_aside(store::Sql& sql, const std::string& room, const std::string& failure);

/// Runs a finished match again from its inputs, and returns how many there were.
/// Throws, saying why, if that cannot be done or if it does not end in the stored state.
std::int64_t verify_match(store::Sql& sql, const match::Catalog& games, std::string_view match_id);

}  // namespace parlor::journal
