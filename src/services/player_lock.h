#pragma once

#include "store/sql.h"

namespace parlor::services {

/// Call it before reading what is about to be changed of a player. Other transactions on that player then wait.
inline void lock_player(store::Sql& sql, std::string_view player) { sql.lock("player " + std::string(player)); }

/// A player's records have a lock of their own, because an author's handler may hold it for long.
inline std::string records_lock_of(std::string_view player) { return "records of " + std::string(player); }

}  // namespace parlor::services
