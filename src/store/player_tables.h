// What is kept of finished matches, and of those who played them.
#pragma once

#include <vector>

#include "parlor/game.h"
#include "store/sql.h"

namespace parlor::store {

struct StoredMatch {
  std::int64_t journal = 0;
  std::string id;
  std::string game;
  std::int64_t rules_version = 0;  // 0 if the match cannot be run again from its journal
  Millis finished_at = 0;
  std::string sealed_summary;
  std::string sealed_ending;
};

struct Participant {
  std::string player;
  std::string name;
  bool side_won = false;
  bool quit = false;
  bool excused = false;  // so the match is in its history, but not in its counts
};

/// Adds the match to each participant's history and counts.
void record_match(Sql& sql, const StoredMatch& match, const std::vector<Participant>& participants);
std::optional<StoredMatch> find_match(Sql& sql, std::string_view id);

/// Keeps the player's result of a finished match until the player has been told.
void add_missed_result(Sql& sql, std::string_view player, std::string_view match);
/// The sealed summaries of the newest few, oldest first.
std::vector<std::string> find_missed_results(Sql& sql, std::string_view player);
void delete_missed_result(Sql& sql, std::string_view player, std::string_view match);

struct Counts {
  std::int64_t played = 0;
  std::int64_t won = 0;
};

Counts find_counts(Sql& sql, std::string_view player, std::string_view game);
void add_counts(Sql& sql, std::string_view player, std::string_view game, Counts more);

/// Whether the player has a password.
bool is_registered(Sql& sql, std::string_view player);
/// False for an id that was never given out, or whose player is deleted or has expired.
bool player_exists(Sql& sql, std::string_view player);
/// Call it whenever a player comes, goes or writes: a guest is deleted some time after the last.
void note_activity(Sql& sql, std::string_view player, Millis now);

void delete_player_data(Sql& sql, std::string_view player);
/// A match that a deleted account has left may still be running, and must not bring its records back.
void note_deletion(Sql& sql, std::string_view player, Millis now);
bool was_deleted(Sql& sql, std::string_view player);

/// The room that a player who can log in last entered, where a login looks for its seat. It may have left since.
void note_place(Sql& sql, std::string_view player, std::string_view room);
std::optional<std::string> find_place(Sql& sql, std::string_view player);

/// Deletes a bounded amount of what has outlived its retention. True if there may be more.
bool trim(Sql& sql, Millis now, Millis retention);

}  // namespace parlor::store
