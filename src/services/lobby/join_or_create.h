#pragma once

#include <queue>

#include "room/registry/rooms.h"

namespace parlor::services::lobby {

struct FindSeat {
  static constexpr std::string_view name = "find_seat";
  std::string kind;
  journal::Caller caller;
  match::PortableSpec spec;
  match::Join join;
};
PARLOR_FIELDS(FindSeat, kind, caller, spec, join)

/// Answers FindSeat. Requests for one kind of room line up on one loop, and each in turn searches all the loops for a
/// free seat. So two who come together get one room, while the rooms still spread over the loops.
///
/// A change of the map ends every search and empties every line, and the sessions ask again.
class JoinOrCreate {
 public:
  JoinOrCreate(cluster::Messenger& messenger, room::Rooms& rooms);

 private:
  void begin_search(const FindSeat& request);
  void end_search(const std::string& kind, bool made_room);

  cluster::Messenger& messenger_;
  std::map<std::string, std::queue<FindSeat>> lines_;  // The first of each line is searching.
  std::size_t rooms_made_ = 0;
};

}  // namespace parlor::services::lobby
