#pragma once

#include "parlor/fields.h"

namespace parlor {

/// The form in which a link gets its `tick` pushes. It is never stored.
enum class PatchForm : std::uint8_t { plain, compact };
PARLOR_ENUM(PatchForm, plain, compact)

inline constexpr std::size_t patch_forms = 2;

}  // namespace parlor
