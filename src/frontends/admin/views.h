#pragma once

#include "frontends/admin/player_data.h"

namespace parlor::admin {

/// Returns the argument `player`. Throws BadValue.
std::string player_in(Node args);

/// Ends the operation with what `read` gives, unless there is no such player. Like the player's own reads, it comes
/// after the hooks for what the player has already seen.
void read_player(const LoopParts& parts, const std::string& player, std::function<Outcome(store::Sql&)> read,
                 const Done& done);

}  // namespace parlor::admin
