#pragma once

#include <cstdint>

namespace parlor {

/// Throws BadNumber for a NaN or an infinity.
void check_finite(double value);

/// Returns the whole number of steps that round_to_scale() rounds to, and throws when it does.
std::int64_t steps_in(double value, int scale);

}  // namespace parlor
