// The difference between two values. docs/protocol.md gives the format.
#pragma once

#include <span>

#include "parlor/data.h"

namespace parlor {

/// A map is patched key by key. A value inside it is replaced whole if that is shorter.
Data diff(Node before, Node after);

inline constexpr std::size_t max_earlier_values = 32;

/// Returns a patch that makes `after` of each of the earlier values, and leaves `after` as it is. It may remove keys
/// that are not there. Returns nothing if all are the same.
std::optional<Data> cumulative_diff(std::span<const Node> earlier, Node after);

Data apply_patch(Node before, Node patch);

}  // namespace parlor
