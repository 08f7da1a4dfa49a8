// Rooms and their journals. A room is its snapshot, then the entries of its journal that come after `seq`.
#pragma once

#include <vector>

#include "parlor/data.h"
#include "store/sql.h"

namespace parlor::store {

struct Snapshot {
  std::string room;
  std::string game{};
  std::int64_t rules_version = 0;
  std::int64_t journal = 0;
  std::int64_t seq = 0;
  std::string sealed_state{};
};

struct Entry {
  std::int64_t journal = 0;
  std::int64_t seq = 0;
  std::string sealed_input;    // In entry 0 of a match, this is the room's state as the match began.
  std::string sealed_frame{};  // While a match is recorded, this is what a watcher saw change, if anything.
};

struct StoredRoom {
  Snapshot snapshot;
  std::vector<Entry> entries;
};

void put_snapshot(Sql& sql, const Snapshot& snapshot);
void delete_room(Sql& sql, std::string_view room);
void append(Sql& sql, const Entry& entry);
void delete_journal(Sql& sql, std::int64_t journal);
/// Only the journal's frames are left.
void delete_inputs(Sql& sql, std::int64_t journal);

std::vector<StoredRoom> load_rooms(Sql& sql);
std::vector<StoredRoom> load_rooms(Sql& sql, const std::function<bool(std::string_view room)>& is_wanted);
/// Returns at most `limit` entries, from `seq` on.
std::vector<Entry> load_entries(Sql& sql, std::int64_t journal, std::int64_t seq, std::int64_t limit);
/// Does the same for the entries that have a frame, and leaves out their inputs.
std::vector<Entry> load_replay_steps(Sql& sql, std::int64_t journal, std::int64_t seq, std::int64_t limit);

/// Frees the room's id, and keeps its snapshot and journal for a person to look at.
void set_aside(Sql& sql, std::string_view room, std::string_view reason);
/// Undoes that for the rooms of a game that were set aside for this reason, if their ids are free. Returns the ids.
std::vector<std::string> take_back_rooms(Sql& sql, std::string_view game, std::string_view reason);

}  // namespace parlor::store
