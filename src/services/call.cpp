#include "services/call.h"

namespace parlor::services {

Verdict check_not_in_room_or_queue(const session::Session& session) {
  if (session.seat_request()) return Refusal{"already_queued", "leave the queue first"};
  return session.room() ? already_in_room() : Verdict();
}

void Request::send_to_room(const std::string& room, match::Action action, session::Session::Review review) const {
  auto send = [&rooms = context.rooms, room, action = std::move(action)](journal::Caller caller) {
    rooms.send(room::messages::Request{room, std::move(caller), action});
  };
  session.call_room(room, std::move(send), std::move(review));
}

}  // namespace parlor::services
