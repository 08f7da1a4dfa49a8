// The messages that a loop's rooms take.
#include "protocol/refusals.h"
#include "room/rooms.h"

namespace parlor::room {
namespace {

struct Ping {
  static constexpr std::string_view name = "ping";
  using Answer = bool;
};

}  // namespace

void Rooms::ping(const std::string& room, const SessionAddress& member) {
  const auto end = [this, room] {
    if (Room* asker = find(room)) asker->end_ping();
  };
  const auto end_next_turn = [&loop = messenger_.loop(), end](std::optional<bool>) { loop.post(end); };
  const cluster::NodeInfo* node = messenger_.map().find(member.node);
  if (!node) return end_next_turn({});
  messenger_.ask(node->place_of(member.member), Ping{}, end_next_turn);
}

/// For a message that was sent under that revision of the map.
bool Rooms::is_home_to(const std::string& room, cluster::Revision revision) const {
  if (messenger_.map().home_of(room) != messenger_.here()) return false;
  if (!messenger_.clustered()) return true;
  const std::size_t shard = cluster::shard_of(room);
  return !given_up_[shard] && messenger_.map().shards[shard].since <= revision;
}

template <class Message>
void Rooms::take(void (*use)(Room* room, Message& message, SessionSender& sender)) {
  messenger_.on<Message>([this, use](Message& message, const cluster::Envelope& envelope) {
    if (messenger_.clustered() && !is_home_to(message.room, envelope.revision)) return;
    use(find(message.room), message, sender());
  });
}

void Rooms::register_messages() {
  messenger_.on_question<Ping>([](const Ping&, const auto& respond) { respond(true); });
  messenger_.on<messages::Create>([this](messages::Create& message, const cluster::Envelope& envelope) {
    auto& [room, caller, order, first] = message;
    if (!(room ? is_home_to(*room, envelope.revision) : messenger_.is_current(envelope))) return;
    room ? open(*room, caller, std::move(order), std::move(first)) : open(caller, std::move(order), std::move(first));
  });
  take<messages::Request>([](Room* room, messages::Request& message, SessionSender& sender) {
    if (room) return room->request(std::move(message.caller), std::move(message.action));
    const Outcome refused =
        Outcome::refusal(std::holds_alternative<match::Join>(message.action) ? no_such_room() : not_in_room());
    message.caller.on_outcome ? message.caller.on_outcome(refused) : sender.answer(message.caller.from, refused);
  });
  take<messages::Look>([](Room* room, messages::Look& message, SessionSender& sender) {
    room ? room->look(message.from) : sender.answer(message.from, Outcome::refusal(not_in_room()));
  });
  take<messages::Chat>([](Room* room, messages::Chat& message, SessionSender& sender) {
    room ? room->chat(message.from, message.text) : sender.answer(message.from, Outcome::refusal(not_in_room()));
  });
  take<messages::Report>([](Room* room, messages::Report& message, SessionSender& sender) {
    if (room) return message.linked ? room->refresh(message.from) : room->link_dropped(message.from);
    if (message.linked) sender.notify(message.from, belated_leave(message.room));
  });
  take<messages::Relay>([](Room* room, messages::Relay& message, SessionSender&) {
    if (room) room->relay(message.member, message.signal);
  });
  take<messages::Steer>([](Room* room, messages::Steer& message, SessionSender&) {
    if (room) room->steer(message.member, std::move(message.control));
  });
}

}  // namespace parlor::room
