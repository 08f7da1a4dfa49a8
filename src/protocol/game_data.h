#pragma once

#include "parlor/data.h"

namespace parlor {

inline constexpr std::size_t max_game_data_bytes = 96 << 10;  // a view or an event; so that it fits a frame as JSON

/// Throws unless every client could be sent this.
void check_game_data(Node data);
/// The same for the successor of what has been vetted, which needs a look only at the patch between them.
void check_game_change(Node data, Node patch);

}  // namespace parlor
