#include "services/call.h"

namespace parlor::services {

void Request::send_to_room(const std::string& room, match::Action action, session::Session::Review review) const {
  auto send = [&rooms = context.rooms, room, action = std::move(action)](journal::Caller caller) {
    rooms.send(room::messages::Request{room, std::move(caller), action});
  };
  session.call_room(room, std::move(send), std::move(review));
}

}  // namespace parlor::services
