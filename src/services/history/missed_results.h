// How a player who was away learns how a match ended, once its room can no longer say.
#pragma once

#include "journal/outbox.h"
#include "services/loop_context.h"

namespace parlor::services::history {

/// Keeps the result until each of the players has been told.
void keep_missed_result(store::Sql& sql, const journal::ResultMissed& missed);

/// From now on, the players of this loop are told when they connect, sign in, or a match that they had left ends.
void tell_missed_results_on(LoopContext& context);

}  // namespace parlor::services::history
