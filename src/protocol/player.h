#pragma once

#include "parlor/fields.h"

namespace parlor {

using MemberId = std::uint64_t;

struct Player {
  std::string player;
  std::string name;
  bool guest = false;  // who may have any name, an account's too
};
PARLOR_FIELDS(Player, player, name, guest)

}  // namespace parlor
