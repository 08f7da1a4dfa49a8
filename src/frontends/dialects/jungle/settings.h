#pragma once

#include "parlor/fields.h"

namespace parlor::dialects::jungle {

/// The copies of the course whose clients the server cannot tell from the others in time.
enum class Fork { none, okzkx, xubaigame };
PARLOR_ENUM(Fork, none, okzkx, xubaigame)

struct Settings {
  Fork fork = Fork::none;
  bool clamp_damage = false;  // or else too great an attack is ignored
  bool quitting_loses = false;
};

}  // namespace parlor::dialects::jungle
