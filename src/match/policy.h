// How frontends differ. A room never asks which protocol a member speaks, only what these say.
#pragma once

#include "parlor/game.h"

namespace parlor::match {

enum class Start { ready, anyone };  // every player says ready, or any one player starts
PARLOR_ENUM(Start, ready, anyone)

enum class FirstMove { rotates, starter };
PARLOR_ENUM(FirstMove, rotates, starter)

/// A room keeps the policy of the frontend that made it.
struct RoomPolicy {
  Start start = Start::ready;
  FirstMove first_move = FirstMove::rotates;
  bool single_match = false;   // closes when the match ends or the last player leaves
  bool quitting_loses = true;  // if not, it ends the match, which then counts for nobody
  int max_watchers = 500;
  bool has_owner = true;
  bool listed = true;
  bool closes_with_owner = false;
  bool needs_simulation = false;  // only clients that simulate can sit, and they may relay data to each other
  Millis turn_ms = 0;             // in a frontend's policy, only for games that have no clock of their own
};
PARLOR_FIELDS(RoomPolicy, start, first_move, single_match, quitting_loses, max_watchers, has_owner, listed, turn_ms,
              closes_with_owner, needs_simulation)

/// A member keeps the policy of its own frontend.
struct MemberPolicy {
  bool can_resume = true;    // if not, a dropped link gives up the seat at once
  bool whole_views = false;  // in place of patches
  bool simulates = false;    // its client runs the game itself, and reports what happens
};
PARLOR_FIELDS(MemberPolicy, can_resume, whole_views, simulates)

}  // namespace parlor::match
