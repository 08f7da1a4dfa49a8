// Who exists. A registered player stays until it is deleted, and a guest until some time after its last visit.
#pragma once

#include "parlor/game.h"
#include "protocol/player.h"
#include "store/sql.h"

namespace parlor::services::players {

std::string new_player_id(Random& entropy);

/// Returns whether the player has a password.
bool is_registered(store::Sql& sql, std::string_view player);
/// This is false for an id that was never given out, and for a player who is deleted or has expired.
bool player_exists(store::Sql& sql, std::string_view player);
/// Returns nothing for a player who is no guest.
std::optional<Millis> find_last_activity(store::Sql& sql, std::string_view guest);
/// Format 5 did not store whether a player is a guest. This fills that in.
void mark_if_guest(store::Sql& sql, Player& who);

/// It only writes, so it can run in the journal's lane.
void add_guest(store::Sql& sql, std::string_view player, Millis now);
/// Call it whenever a player comes, goes or writes. It locks the player.
void note_activity(store::Sql& sql, std::string_view player, Millis now);

/// A match that a deleted account has left may still be running, and must not bring its records back.
void note_deletion(store::Sql& sql, std::string_view player, Millis now);
bool was_deleted(store::Sql& sql, std::string_view player);

}  // namespace parlor::services::players
