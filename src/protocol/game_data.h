#pragma once

#include "parlor/data.h"

namespace parlor {

/// A view or an event of this size still fits a frame as JSON.
inline constexpr std::size_t max_game_data_bytes = 96 << 10;

/// Throws unless every client could be sent this.
void check_game_data(Node data);
/// Does the same for a new version of data that has been checked. Only the patch between the two has to be inspected.
void check_game_change(Node data, Node patch);
/// This is enough where compact_diff() checks what has changed.
void check_game_data_size(Node data);

/// What one client gives for others to get lies deeper in their messages, and must be within their limit there too.
inline constexpr int max_passed_on_nesting = 32;
bool nests_deeper_than(Node value, int levels);

}  // namespace parlor
