// What a game answers outside any room.
#pragma once

#include "match/catalog.h"
#include "protocol/outcome.h"

namespace parlor::match {

/// What `question` returns, or the refusal for what it throws: a BadValue is the asker's fault, all else the game's.
Outcome ask(const Rules& rules, const std::function<Data()>& question);

/// Answers a route of the form GAME.QUERY. Empty if no game has it.
std::optional<Outcome> ask_game(const Catalog& games, std::string_view route, Node args);

}  // namespace parlor::match
