#pragma once

#include "match/catalog.h"

namespace parlor::host {

match::Catalog built_in_games();

/// A server may have had its own game of this name before the built-in one came, and then it keeps that game.
inline bool may_replace_built_in(std::string_view game) { return game == "lockstep"; }

}  // namespace parlor::host
