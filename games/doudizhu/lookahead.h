// Chooses a play by dealing the unseen cards at random, and playing each deal to its end by the rules in tactics.h.
#pragma once

#include "games/doudizhu/tactics.h"

namespace parlor::doudizhu {

/// `shown` is the part of the unseen cards that the landlord is known to hold.
Choice choose_by_playouts(const Situation& situation, Ranks shown, BotTurn& turn);

}  // namespace parlor::doudizhu
