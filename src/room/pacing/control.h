#pragma once

#include "parlor/fields.h"

namespace parlor::room {

/// One step's worth of a player's stick and buttons.
struct Control {
  static constexpr bool packed = true;
  std::int64_t seq = 0;
  std::int64_t seen = 0;  // The player's screen showed the others as they were at this tick.
  Data fields;
};
PARLOR_FIELDS(Control, seq, seen, fields)

}  // namespace parlor::room
