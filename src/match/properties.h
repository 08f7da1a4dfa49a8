// What a room shows of itself in the list of rooms: a small map of numbers, texts and truths.
#pragma once

#include "parlor/data.h"

namespace parlor::match {

/// Throws BadValue unless this is such a map, within its limits.
void check_properties(Node properties);

/// Returns the map with that entry replaced, or without it if the value is null. Throws BadValue.
Data with_property(Node properties, std::string_view name, Node value);

/// Returns whether the map has every entry of `wanted`.
bool has_entries(Node map, Node wanted);

}  // namespace parlor::match
