// What a game answers outside any room.
#pragma once

#include "match/catalog.h"
#include "protocol/outcome.h"

namespace parlor::match {

/// Returns the result of `question`, or a refusal if it throws. A BadValue is the caller's fault, and anything else is
/// the game's.
Outcome ask(const Rules& rules, const std::function<Data()>& question);

/// Answers a route of the form GAME.QUERY. Returns nothing if no game has that route.
std::optional<Outcome> ask_game(const Catalog& games, std::string_view route, Node args);

}  // namespace parlor::match
