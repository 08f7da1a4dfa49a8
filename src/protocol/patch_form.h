#pragma once

#include "parlor/fields.h"

namespace parlor {

/// The form in which a link gets its `tick` pushes. It is never stored.
enum class PatchForm : std::uint8_t { plain, compact, cumulative };
PARLOR_ENUM(PatchForm, plain, compact, cumulative)

inline constexpr std::size_t patch_forms = 3;

/// Says that a client has applied a cumulative tick. Ticks count anew in each match, and go back when a room does, so
/// a number names one tick only within its series.
struct AppliedTick {
  static constexpr bool packed = true;
  std::int64_t series = 0;
  std::int64_t tick = 0;
};
PARLOR_FIELDS(AppliedTick, series, tick)

}  // namespace parlor
