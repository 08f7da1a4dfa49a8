#pragma once

#include "parlor/game.h"

namespace parlor {
namespace detail {

/// It is kept out of the namespace parlor, because many games have a Player of their own.
struct Player {
  std::string player;
  std::string name;
  bool guest = false;  // A guest may have any name, even that of an account.
};
PARLOR_FIELDS(Player, player, name, guest)

}  // namespace detail

/// Someone who left a match, and whose seat another player then took.
struct ReplacedPlayer : detail::Player {
  Seat seat = 0;
};
BOOST_DESCRIBE_STRUCT(ReplacedPlayer, (detail::Player), (seat))

/// What is kept of a finished match beside its journal.
struct MatchSummary {
  using Player = detail::Player;

  std::string match;
  std::string room;
  std::string game;
  Data options;
  /// The last player of each seat, up to the last seat that had one. A seat that had none has an empty id and name.
  std::vector<Player> players;
  Result result;
  std::vector<Seat> quitters;
  std::vector<ReplacedPlayer> replaced;
  bool rated = false;
  Millis finished_at = 0;
  bool replay = false;  // It is false if the match outgrew its recording.
};
PARLOR_FIELDS(MatchSummary, match, room, game, options, players, result, quitters, replaced, rated, finished_at, replay)

}  // namespace parlor
