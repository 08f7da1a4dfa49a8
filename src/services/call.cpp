#include "services/call.h"

namespace parlor::services {

Verdict check_not_in_room_or_queue(const session::Session& session) {
  if (session.seat_request()) return Refusal{"already_queued", "leave the queue first"};
  return session.room() ? already_in_room() : Verdict();
}

Verdict check_entry_args(const std::optional<Data>& args) {
  constexpr std::size_t max_bytes = 4 << 10;
  if (!args || (args->node().kind() == Kind::map && args->size() <= max_bytes)) return {};
  return bad_argument("args: expected a map of at most 4 KiB");
}

void Request::send_to_room(const std::string& room, match::Action action, session::Session::Review review) const {
  auto send = [&rooms = context.rooms, room, action = std::move(action)](journal::Caller caller) {
    rooms.send(room::messages::Request{room, std::move(caller), action});
  };
  session.call_room(room, std::move(send), std::move(review));
}

}  // namespace parlor::services
