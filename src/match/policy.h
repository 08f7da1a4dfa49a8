// The ways in which frontends differ. A room never asks which protocol a member speaks. It only reads these policies.
#pragma once

#include "parlor/game.h"

namespace parlor::match {

enum class Start { ready, anyone };  // A match starts when every player says ready, or when any one does.
PARLOR_ENUM(Start, ready, anyone)

enum class FirstMove { rotates, starter };
PARLOR_ENUM(FirstMove, rotates, starter)

/// A room keeps the policy of the frontend that made it.
struct RoomPolicy {
  Start start = Start::ready;
  FirstMove first_move = FirstMove::rotates;
  bool single_match = false;   // The room closes when the match ends or the last player leaves.
  bool quitting_loses = true;  // If false, quitting ends the match, which then counts for nobody.
  int max_watchers = 500;
  bool has_owner = true;
  bool listed = true;
  bool closes_with_owner = false;
  bool needs_simulation = false;  // Only clients that simulate can sit, and they may relay data to each other.
  Millis turn_ms = 0;             // In a frontend's policy, this applies only to games that have no clock of their own.
};
PARLOR_FIELDS(RoomPolicy, start, first_move, single_match, quitting_loses, max_watchers, has_owner, listed, turn_ms,
              closes_with_owner, needs_simulation)

/// A member keeps the policy of its own frontend.
struct MemberPolicy {
  bool can_resume = true;    // If false, a dropped link gives up the seat at once.
  bool whole_views = false;  // The member gets whole views in place of patches.
  bool simulates = false;    // Its client runs the game itself, and reports what happens.
};
PARLOR_FIELDS(MemberPolicy, can_resume, whole_views, simulates)

}  // namespace parlor::match
