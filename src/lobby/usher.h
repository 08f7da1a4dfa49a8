#pragma once

#include <queue>

#include "room/rooms.h"

namespace parlor::lobby {

struct Seek {
  static constexpr std::string_view name = "seek";
  std::string kind;
  room::Caller caller;
  match::PortableSpec order;
  match::Join join;
};
PARLOR_FIELDS(Seek, kind, caller, order, join)

/// Join-or-create. Requests for one kind of room line up on one loop, and each in turn tours all the loops for a free
/// seat, so that two who come together get one room while the rooms still spread over the loops.
///
/// A change of the map ends every tour and empties every line, and the sessions ask again.
class Usher {
 public:
  Usher(cluster::Messenger& messenger, room::Rooms& rooms);

  /// A room answers the caller.
  void seat(Seek seek);

 private:
  void begin_tour(const Seek& seek);
  void end_tour(const std::string& kind, bool made_room);

  cluster::Messenger& messenger_;
  std::map<std::string, std::queue<Seek>> lines_;  // the first of each is on its tour
  std::size_t rooms_made_ = 0;
};

}  // namespace parlor::lobby
