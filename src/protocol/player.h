#pragma once

#include "parlor/fields.h"

namespace parlor {

using MemberId = std::uint64_t;

struct Player {
  std::string player;
  std::string name;
  bool guest = false;  // A guest may have any name, even that of an account.
};
PARLOR_FIELDS(Player, player, name, guest)

}  // namespace parlor
