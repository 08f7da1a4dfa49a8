#pragma once

#include <functional>

#include "room/rooms.h"

namespace parlor::lobby {

struct ListQuery {
  std::optional<std::string> game;
  std::optional<std::string> after;
  std::optional<int> limit;
};
PARLOR_FIELDS(ListQuery, game, after, limit)

/// Lets a loop answer for its rooms.
void offer_listing(cluster::Messenger& messenger, const room::Rooms& rooms);
/// Asks each loop for its rooms, so a listing is never stale and rooms pay nothing to be listed.
void list_rooms(cluster::Messenger& messenger, const ListQuery& query, std::function<void(Outcome)> done);

}  // namespace parlor::lobby
