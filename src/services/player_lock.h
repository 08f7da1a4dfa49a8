#pragma once

#include "store/sql.h"

namespace parlor::services {

/// The records and the wallet of Context::everyone are stored under this in place of a player's id.
inline constexpr std::string_view shared_owner{""};

/// Call it before reading what is about to be changed of a player. Other transactions on that player then wait.
inline void lock_player(store::Sql& sql, std::string_view player) { sql.lock("player " + std::string(player)); }

/// A player's records have a lock of their own, because an author's handler may hold it for long.
inline std::string records_lock_of(std::string_view player) { return "records of " + std::string(player); }

/// It takes the two locks in the order in which a handler does.
inline void lock_player_and_records(store::Sql& sql, std::string_view player) {
  sql.lock_for_long(records_lock_of(player));
  lock_player(sql, player);
}

}  // namespace parlor::services
