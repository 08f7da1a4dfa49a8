#include "services/lobby/listing.h"
#include "services/lobby/lobby.h"
#include "services/lobby/queue_request.h"

namespace parlor::services::lobby {

void install(Registry& registry) {
  registry.on_loop_start(answer_for_listed_rooms);
  registry.on_loop_start(seat_matched_players);
  registry.on_loop_start(receive_ticket_ends);

  registry.add_route("room.list", list_rooms, Who::anyone);
  registry.add_route("room.create", &Lobby::create);
  registry.add_route("room.join", &Lobby::join);
  registry.add_route("room.join_or_create", &Lobby::join_or_create);
  registry.add_route("queue.join", &Lobby::join_queue);
  registry.add_route("queue.leave", &Lobby::leave_queue, Who::anyone);
}

}  // namespace parlor::services::lobby
