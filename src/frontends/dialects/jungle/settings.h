#pragma once

#include "parlor/fields.h"

namespace parlor::dialects::jungle {

/// These copies of the course need a setting, because the server cannot recognise their clients early enough.
enum class Fork { none, okzkx, xubaigame };
PARLOR_ENUM(Fork, none, okzkx, xubaigame)

struct Settings {
  Fork fork = Fork::none;
  bool clamp_damage = false;  // If false, an attack with too much damage is ignored.
  bool quitting_loses = false;
};

}  // namespace parlor::dialects::jungle
